// A job shows its prompt at once and its four images later, newest first.
let jobs = 0;

function addJob(prompt, delay) {
  const job = document.createElement("div");
  const number = ++jobs;
  job.appendChild(document.createElement("p")).textContent = prompt;
  document.getElementById("feed").prepend(job);
  setTimeout(() => {
    for (let index = 0; index < 4; index++) {
      const link = Object.assign(document.createElement("a"), { href: `/jobs/${number}?index=${index}` });
      link.append(Object.assign(new Image(96, 96), { src: `/cdn/${number}/${index}.svg` }));
      job.prepend(link);
    }
  }, delay);
}

addJob("a red fox", 0);
document.getElementById("bar").addEventListener("keydown", (event) => {
  if (event.key !== "Enter") return;
  event.preventDefault();
  fetch("/submit", { method: "POST", body: event.target.value });
  addJob(event.target.value, 600);
  // An earlier prompt's job finishes first.
  addJob("a grey heron", 100);
  event.target.value = "";
});
