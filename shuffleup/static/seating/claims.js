import "./move-claims.js";
