import "./player-money.js";
