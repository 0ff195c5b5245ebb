// A big job, such as an export, may have to wait its turn. The page that asked for it says so.

const banner = document.getElementById("waiting");
const EVERY_MS = 1000;
// The job may still be on its way to the server.
const LOOKS_BEFORE_GIVING_UP = 3;
let timer;

const lookSoon = (looksLeft) => {
  clearTimeout(timer);
  if (looksLeft) timer = setTimeout(look, EVERY_MS, looksLeft);
};

const look = async (looksLeft) => {
  const answer = await fetch(banner.dataset.url).catch(() => null);
  const isOurs = answer?.ok && answer.headers.get("Content-Type")?.startsWith("text/plain");
  const news = isOurs ? await answer.text() : "";
  if (banner.textContent !== news) banner.textContent = news;
  banner.hidden = !news;
  lookSoon(news ? LOOKS_BEFORE_GIVING_UP : looksLeft - 1);
};

const watch = (event) => {
  if (!event.defaultPrevented) lookSoon(LOOKS_BEFORE_GIVING_UP);
};
window.addEventListener("submit", watch);
window.addEventListener("click", (event) => event.target.closest("a[href]") && watch(event));
