// One button opens every solution on the page, or closes them again.

const button = document.querySelector("[data-open-all]");
const folds = [...document.querySelectorAll("details:is(.solution, .erratum, .takeaways, .mistakes)")];
const allOpen = () => folds.every((fold) => fold.open);

if (button) {
  button.addEventListener("click", () => {
    const open = !allOpen();
    for (const fold of folds) fold.open = open;
  });
  for (const fold of folds) {
    fold.addEventListener("toggle", () => {
      button.textContent = `${allOpen() ? "Close" : "Open"} all solutions`;
    });
  }
}
