import "./player-calls.js";
