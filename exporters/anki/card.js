// The front draws a variant and an order of options; the back only reads that draw.
// Without storage or scripts, both sides show the first variant as it was built.
(function () {
  const card = document.getElementById("baitap");
  const sides = Array.from(card.querySelectorAll(".front, .back"));
  const count = sides[0].children.length;
  const name = "baitap:" + card.dataset.key;

  function read() {
    const stored = JSON.parse(sessionStorage.getItem(name));
    return stored && stored.variant < count ? stored : null;
  }

  function drawAndStore() {
    const last = read();
    const skip = 1 + Math.floor(Math.random() * (last ? count - 1 : count));
    const variant = ((last ? last.variant : 0) + skip) % count;
    const seed = 1 + Math.floor(Math.random() * 2147483646);
    sessionStorage.setItem(name, JSON.stringify({ variant: variant, seed: seed }));
  }

  let draw = null;
  try {
    if (sides.length === 1) {
      try {
        drawAndStore();
      } catch (full) {
        // The earlier draw, if any, then serves both sides.
      }
    }
    draw = read();
  } catch (blocked) {
    draw = null;
  }

  if (draw && draw.variant) {
    sides.forEach(function (side) {
      const chosen = side.children[draw.variant].content.cloneNode(true);
      side.children[0].textContent = "";
      side.children[0].appendChild(chosen);
    });
  }

  const keys = card.querySelectorAll("[data-right]");
  let state = draw && draw.seed;
  card.querySelectorAll("ol.options").forEach(function (list, index) {
    const options = Array.from(list.children);
    if (keys[index]) {
      keys[index].dataset.right.split(" ").forEach(function (position) {
        options[position].className = "right";
      });
    }
    if (!state) return;
    const free = options.filter(function (option) {
      return !option.hasAttribute("data-pinned");
    });
    options.forEach(function (option) {
      state = (state * 48271) % 2147483647;
      const pinned = option.hasAttribute("data-pinned");
      list.appendChild(pinned ? option : free.splice(state % free.length, 1)[0]);
    });
  });
})();
