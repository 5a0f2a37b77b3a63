import { makeVar } from "@apollo/client";
import { useReactiveVar } from "@apollo/client/react";
import type { ReactNode } from "react";
import { describeFailure } from "../i18n/describe-failure.ts";

const SHOWN_MS = 5000;

const shown = makeVar<string | null>(null);
let timer: ReturnType<typeof setTimeout> | undefined;

export function toast(text: string): void {
  shown(text);
  clearTimeout(timer);
  timer = setTimeout(() => shown(null), SHOWN_MS);
}

export const toastFailure = (error: unknown): void => toast(describeFailure(error));

export function Toast(): ReactNode {
  const text = useReactiveVar(shown);
  return text && <p className="toast">{text}</p>;
}
