// Keeps what the player has laid and typed but not yet sent, so that a reload loses none of it.

const PLACES = [0, 1, 2, 3, 4];
const hasSecondStep = (places) => places.slice(3).some((die) => die !== null);
// Each table has its own draft, so a child who is called away finds this one as they left it.
const key = () => `draft ${location.pathname}`;

const blank = (turn) => ({
  turn,
  roll: null,
  faces: [],
  // The die in each place of the equation, or null.
  places: PLACES.map(() => null),
  // Where the player put the brackets. Null leaves it to the rule set.
  rightFirst: null,
  // What is in each answer box, by its ID.
  typed: {},
  // What is typed for a question with no dice to lay, as { feltKey, typed }.
  otherAnswer: null,
  // The hint that last laid dice, and whether it laid part of a five-dice play.
  hint: 0,
  needsFive: false,
  // The table has asked for the brackets' value of this equation.
  askedForFirst: false,
  // The dice have been moved since the server last saw them.
  rearranged: false,
});

export const Draft = {
  ...blank(null),
  PLACES,

  start(turn) {
    Object.assign(Draft, blank(turn));
  },

  save() {
    try {
      sessionStorage.setItem(key(), JSON.stringify(Draft));
    } catch {
      // With storage switched off, the draft lasts as long as the page.
    }
  },

  laid: () => Draft.places.filter((die) => die !== null),
  size: () => (Draft.needsFive || hasSecondStep(Draft.places) ? 5 : 3),
  isComplete: () => Draft.laid().length === Draft.size(),

  // Brackets stay where they were put for as long as there is a second step.
  keptOrder: (places) => (Draft.needsFive || hasSecondStep(places) ? Draft.rightFirst : null),

  // Lays the dice, and clears the answers if that changes the equation. Returns whether it did.
  lay(places, rightFirst = null) {
    const padded = PLACES.map((place) => places[place] ?? null);
    if (String([padded, rightFirst]) === String([Draft.places, Draft.rightFirst])) return false;
    Object.assign(Draft, { places: padded, rightFirst, typed: {}, askedForFirst: false });
    return true;
  },

  // Lays the dice for the player's own move. Feedback on the old equation is then taken away.
  rearrange(places, rightFirst) {
    if (Draft.lay(places, rightFirst)) Draft.rearranged = true;
  },

  // Takes the rolled dice out of the equation, and clears the total.
  afterRoll(faces, rolled) {
    Draft.needsFive = false;
    if (rolled.some((die) => Draft.places.includes(die))) {
      const kept = Draft.places.map((die) => (rolled.includes(die) ? null : die));
      Draft.lay(kept, Draft.keptOrder(kept));
    }
    delete Draft.typed.total;
    Object.assign(Draft, { faces, hint: 0 });
  },
};

try {
  Object.assign(Draft, JSON.parse(sessionStorage.getItem(key())));
} catch {
  // Storage is switched off, so start with a blank draft.
}
