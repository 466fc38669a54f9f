import "./keep-awake.js";
