import i18next from "i18next";
import { readStored } from "../ui/stored.ts";
import { en } from "./en.ts";
import { ko } from "./ko.ts";

declare module "i18next" {
  interface CustomTypeOptions {
    resources: { translation: typeof en };
  }
}

export const LANGUAGES = { en: "English", ko: "한국어" };

/** The first of the reader's locales that the app speaks. Its region decides how dates and numbers look. */
export const locale =
  [readStored("language"), ...navigator.languages].find((tag) => tag && /^(en|ko)(-[A-Z]{2})?$/.test(tag)) ?? "en";

export const language = locale.slice(0, 2);

document.documentElement.lang = language;

void i18next.init({
  lng: language,
  resources: { en: { translation: en }, ko: { translation: ko } },
  initAsync: false,
  // React escapes what it renders.
  interpolation: { escapeValue: false },
});

export const { t } = i18next;
