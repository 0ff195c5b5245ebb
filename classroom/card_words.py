"""The words that passwords are drawn from. A card keeps its own, so these lists may change."""

# Spelt as they sound, harmless in any order, and with no "l" to be taken for "1" or "I".
_ENGLISH = """
    ant arm bag band barn bat bath bed bench bird boat book boot box brick brush bus cake camp cap
    card cart cat chin chip coat cook corn crab cup dash deck den desk dig dish dog dot drip drum
    duck egg farm fern fin fish food fork fox frog game gate gem gift goat grab green grin hat hen
    hop horse hut ink jam jar jet jog jump king kit kite map mat mint mix moon mop moth mud mug
    nest net park path pen pet pin pink pond pop pot rain red ring rock roof room rug run sand
    seed sheep ship shop sing skip snack snow sock song spin spoon star step stone storm sun swim
    swing tent ten town toy train tree trip truck twig van web wind wing wish wood yak zip zoo
"""
# Chosen as the English words are. They have no accent or ñ, which a child may not find on the
# keyboard.
_SPANISH = """
    agua aire amigo arco arena arroz ave azar banco barco beso bici boca boda bosque bota brazo
    cabra cama campo canto cara carta casa cena cine circo coco copa cuento cuna dado danza dedo
    diente dos duna eco faro fiesta foca foto fresa fruta fuego gato goma gorra gota grano hada
    hoja humo idea jarra juego jugo mago mano manta mapa mar menta mesa mono monte mundo nave
    nido nieve noche norte nota nube nuez ocho ojo oro oso oveja pan parque paso pato paz pera
    perro pez pie piano pino prado puente puerta punto queso rama rana rayo red remo rey risa roca
    rojo rosa rueda sapo seda seis siete sopa suma sur taza techo tiempo tierra tigre tinta
    tiza toro torre tren tres trigo uno uva vaca vaso verde viaje viento voz yema zorro
    abeja cohete dama
"""
WORDS = {"en": _ENGLISH.split(), "es": _SPANISH.split()}


def words_in(language: str) -> list[str]:
    return WORDS.get(language, WORDS["en"])
