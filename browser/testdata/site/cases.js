// Numbers the elements whose names are under test, and tells what each should be.
window.AriaUtils = {
  verifyLabelsBySelector(selector) {
    const cases = Array.from(document.querySelectorAll(selector), (element, n) => {
      element.dataset.case = String(n);
      return { title: element.dataset.testname ?? element.outerHTML, name: element.dataset.expectedlabel };
    });
    fetch("/tell", { method: "POST", body: JSON.stringify(cases) });
  },
};
