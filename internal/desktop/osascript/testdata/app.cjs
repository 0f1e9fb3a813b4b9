// A synthetic app with one command.
module.exports = ({ record }) => ({
  bundle: "test.echo",
  name: "Echo",
  commands: {
    say(text) {
      record("say", text);
      return text;
    },
  },
});
