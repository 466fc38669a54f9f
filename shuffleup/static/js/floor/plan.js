// A floor plan's page follows several events at once, so it asks and does not listen.

import { refresh } from "../regions.js";

const EVERY_MS = 5000;

setInterval(() => document.hidden || refresh(), EVERY_MS);
