// Once play begins, this address has another page.

addEventListener("refreshed", ({ detail: fresh }) => fresh.getElementById("poster") || location.reload());
