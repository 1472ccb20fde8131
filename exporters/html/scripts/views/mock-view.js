// The page of the mock test that an address and the clock call for.

import { redirect } from "../page/navigation.js";
import { MockTest } from "../progress/mock-test.js";
import { resultView, reviewView } from "./mock-result-view.js";
import { mockSetupView } from "./mock-setup-view.js";
import { sittingView } from "./mock-sitting-view.js";

/**
 * `page` is a question's number, "result", or nothing for the form.
 * @param {string} [page]
 */
export function mockView(page) {
  const test = MockTest.load();
  const item = test?.items[Number(page) - 1];
  if (test?.isRunning) return item ? sittingView(test, item) : redirect("#/test/1");
  if (!test) return page ? redirect("#/test") : mockSetupView();
  if (page === "result") return resultView(test);
  if (page && !item) return redirect("#/test/result");
  return item ? reviewView(test, item) : mockSetupView();
}
