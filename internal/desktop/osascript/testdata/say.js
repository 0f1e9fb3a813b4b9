function handle(app, request, commit) {
  if (app.name() !== "Echo" || request === "refuse") refuse("STALE_REF", "it has changed");
  commit();
  return app.say(request);
}
