import "./styles/theme.css";
import "./styles/controls.css";

import { mount } from "svelte";

import App from "./App.svelte";

mount(App, { target: document.body });
