// Follows a change of layout on an open display. A stream is a different page, so that needs a reload.

const { dataset } = document.body;

addEventListener("refreshed", ({ detail: fresh }) => {
  const { layout, money } = fresh.body.dataset;
  if ((layout === "stream") !== (dataset.layout === "stream")) location.reload();
  else Object.assign(dataset, { layout, money });
});
