// The catalogue that the build wrote into the page, and the variants that load on demand.
"use strict";

const course = JSON.parse(document.getElementById("catalogue").textContent);
const questionsById = new Map(course.questions.map((question) => [question.id, question]));
const chunks = new Map();

/** The interface text under "section.name", with each {field} filled in. */
function say(key, fields = {}) {
  const [section, name] = key.split(".");
  return course.words[section][name].replace(
    /\{(\w+)\}/g,
    (whole, field) => fields[field] ?? whole,
  );
}

function chapterName(number) {
  const { title } = course.chapters.find((chapter) => chapter.number === number);
  return `${say("term.chapter", { number })} · ${title}`;
}

/** Every data file calls this: unlike fetch, a script tag also works from file://. */
function receiveVariants(variants) {
  document.currentScript.variants = variants;
}

class LoadError extends Error {}

function loadChunk(src) {
  return new Promise((resolve, reject) => {
    const script = el("script", { src });
    script.onload = script.onerror = () => {
      script.remove();
      if (script.variants) return resolve(script.variants);
      chunks.delete(src);
      reject(new LoadError(src));
    };
    document.head.append(script);
  });
}

async function loadVariant(question, index) {
  const src = `${question.stem}-${Math.floor(index / question.chunk)}.js`;
  if (!chunks.has(src)) chunks.set(src, loadChunk(src));
  return (await chunks.get(src))[index % question.chunk];
}
