import "./ui/base.css";
import "./ui/controls.css";
import "./ui/content.css";
import { StrictMode } from "react";
import { createRoot } from "react-dom/client";
import { App } from "./app/app.tsx";

// The browser would restore a position before the screen has the content to reach it.
history.scrollRestoration = "manual";

createRoot(document.getElementById("root")!).render(
  <StrictMode>
    <App />
  </StrictMode>,
);
