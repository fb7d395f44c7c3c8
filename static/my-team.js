// Remembers "my team" on this phone, with no cookie, and picks it out on every page.

const league = document.querySelector("[data-league]").dataset.league;
const key = `my-team:${league}`;

function read() {
  try {
    return JSON.parse(localStorage.getItem(key));
  } catch {
    return null; // storage is switched off
  }
}

let mine = read();

function show() {
  for (const part of document.querySelectorAll("[data-team]")) {
    part.classList.toggle("my-team", part.dataset.team.split(" ").includes(mine?.team));
  }
  for (const button of document.querySelectorAll("[data-choose-team]")) {
    button.hidden = false;
    button.setAttribute("aria-pressed", button.dataset.chooseTeam === mine?.team);
  }
  for (const note of document.querySelectorAll("[data-if-mine]")) {
    note.hidden = note.dataset.ifMine !== mine?.team;
  }
  for (const link of mine ? document.querySelectorAll("[data-my-team-link]") : []) {
    link.href = mine.page;
    link.textContent = "My team";
  }
}

document.addEventListener("click", (event) => {
  const { chooseTeam: team, page } = event.target.closest("[data-choose-team]")?.dataset ?? {};
  if (!team) return;
  mine = team === mine?.team ? null : { team, page };
  show();
  try {
    localStorage.setItem(key, JSON.stringify(mine));
  } catch {
    // It then lasts only as long as this page.
  }
});

document.addEventListener("htmx:afterSettle", show);
window.addEventListener("pageshow", () => {
  mine = read();
  show();
});
show();
