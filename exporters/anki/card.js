// The front draws a variant and an order of options; the back only reads that draw.
// Without storage or scripts, both sides show the first variant as it was built.
// Anki runs this again in the same page for each side, so it declares nothing outside itself.
// It is part of a card template, where two opening braces in a row would start a field.
(() => {
  const card = /** @type {HTMLElement} */ (document.getElementById("baitap"));
  const sides = Array.from(card.querySelectorAll(".front, .back"));
  const count = sides[0].children.length;
  const name = `baitap:${card.dataset.key}`;

  /** @returns {Record<"variant" | "seed", number> | null} */
  function storedDraw() {
    try {
      const stored = JSON.parse(sessionStorage.getItem(name) || "{}");
      return stored.variant < count ? stored : null;
    } catch {
      return null;
    }
  }

  function drawAndStore() {
    const last = storedDraw();
    const skip = 1 + Math.floor(Math.random() * (last ? count - 1 : count));
    const variant = ((last ? last.variant : 0) + skip) % count;
    const seed = 1 + Math.floor(Math.random() * 2147483646);
    try {
      sessionStorage.setItem(name, JSON.stringify({ variant, seed }));
    } catch {
      // The earlier draw, if any, then serves both sides.
    }
  }

  /** @param {number} variant */
  function showVariant(variant) {
    for (const side of sides) {
      const chosen = /** @type {HTMLTemplateElement} */ (side.children[variant]);
      side.children[0].textContent = "";
      side.children[0].appendChild(chosen.content.cloneNode(true));
    }
  }

  function markRightOptions() {
    const lists = card.querySelectorAll("ol.options");
    card.querySelectorAll("[data-right]").forEach((key, index) => {
      for (const position of String(key.getAttribute("data-right")).split(" ")) {
        lists[index].children[Number(position)].className = "right";
      }
    });
  }

  /** @param {number} seed */
  function shuffleOptions(seed) {
    let state = seed;
    for (const list of card.querySelectorAll("ol.options")) {
      const options = Array.from(list.children);
      const free = options.filter((option) => !option.hasAttribute("data-pinned"));
      for (const option of options) {
        state = (state * 48271) % 2147483647;
        const isPinned = option.hasAttribute("data-pinned");
        list.appendChild(isPinned ? option : free.splice(state % free.length, 1)[0]);
      }
    }
  }

  if (sides.length === 1) drawAndStore();
  const draw = storedDraw();
  if (draw?.variant) showVariant(draw.variant);
  markRightOptions();
  if (draw) shuffleOptions(draw.seed);
})();
