// Works a report as a reader would, and tells what is on the screen.

export class Reader {
  constructor(page) {
    this.page = page;
  }

  async press(key, times = 1) {
    for (let count = 0; count < times; count++) await this.page.keyboard.press(key);
  }

  /** The text of each element that matches and is shown. */
  texts(selector) {
    return this.page.$$eval(selector, (all) =>
      all.filter((each) => each.getClientRects().length > 0).map((each) => each.textContent.trim()),
    );
  }

  async text(selector) {
    return (await this.texts(selector)).join("|");
  }

  async count(selector) {
    return (await this.texts(selector)).length;
  }

  heading() {
    return this.text("#heading h2");
  }

  /** The large digits of each grid, with a dot for an open cell. */
  grids() {
    return this.page.$$eval(".grid", (grids) =>
      grids.filter((grid) => grid.checkVisibility()).map((grid) =>
        [...grid.querySelectorAll("[data-cell]")].map((cell) => cell.querySelector("g")?.textContent ?? ".").join(""),
      ),
    );
  }

  /** All that the cells show, pencil marks too. */
  state() {
    return this.text("[data-cell]");
  }

  /** The names of the conditions that are drawn `stressed`, or `dimmed`. */
  conditions(how) {
    return this.page.$$eval(`.grid .${how} .condition`, (figures) =>
      [...new Set(figures.map((figure) => figure.dataset.condition))].sort(),
    );
  }

  /** What each label covers of the pencil marks and of the marked candidates. */
  coveredByLabels() {
    return this.page.$eval(".grid", (grid) => {
      const pencilled = [...grid.querySelectorAll(".pencil")].flatMap((text) =>
        [...text.textContent].map((digit, index) => [digit, text.getExtentOfChar(index)]),
      );
      const marked = [...grid.querySelectorAll(".mark text")].map((text) => [text.textContent, text.getBBox()]);
      const meet = (a, b) => a.x < b.x + b.width && b.x < a.x + a.width && a.y < b.y + b.height && b.y < a.y + a.height;
      return [...grid.querySelectorAll(".link-label, .break-label")].flatMap((label) =>
        [...pencilled, ...marked]
          .filter(([, box]) => meet(box, label.querySelector("rect").getBBox()))
          .map(([digit]) => `${label.textContent} covers ${digit}`),
      );
    });
  }

  /** Whether the whole of the first match can be seen without scrolling. */
  isInSight(selector) {
    return this.page.$eval(
      selector,
      (element) =>
        new Promise((resolve) => {
          new IntersectionObserver(([entry]) => resolve(entry.isIntersecting && entry.intersectionRatio > 0.99)).observe(element);
        }),
    );
  }

  /** The candidates that bear a mark, as in `r6c2=6`, worked out from where the marks are on the screen. */
  marked(name) {
    return this.page.$$eval(`.grid .mark.${name}`, (marks) =>
      marks
        .map((mark) => {
          const grid = mark.closest(".grid");
          const side = Math.sqrt(grid.querySelectorAll("[data-cell]").length);
          const [frame, box] = [grid.querySelector(".lines"), mark].map((each) => each.getBoundingClientRect());
          const row = Math.ceil(((box.y + box.height / 2 - frame.y) / frame.height) * side);
          const column = Math.ceil(((box.x + box.width / 2 - frame.x) / frame.width) * side);
          return `r${row}c${column}${mark.querySelector(".strike") ? "<>" : "="}${mark.textContent}`;
        })
        .sort(),
    );
  }
}
