import "./alternate.js";
