import type { Language } from "../bridge/types";

/** The shell says which it is. The web view's own can be one that `Intl` refuses. */
class PageLanguage {
  #current = $state<Language>("en");

  get current(): Language {
    return this.#current;
  }

  use(language: Language): void {
    this.#current = language;
    document.documentElement.lang = language;
  }
}

export const language = new PageLanguage();
