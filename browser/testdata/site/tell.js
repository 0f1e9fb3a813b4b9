// Tells the test what the page received. The request is synchronous, so the order holds.
window.tell = (text) => {
  const request = new XMLHttpRequest();
  request.open("POST", "/tell", false);
  request.send(String(text));
};
