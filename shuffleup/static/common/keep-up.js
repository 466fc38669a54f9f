import "./auto-refresh.js";
