// Fills the server's markup from plain data, which only ever becomes text or an attribute.
//
//   data-each="rows"      a copy for each row, which adds its own values
//   data-if="name"        kept if true; "!name" if false
//   data-text="name"      its text (data-html is for markup from the server)
//   data-set="href:url"   attributes, left off if false
//   data-class="won:won"  classes, added if true

function lookUp(path, data) {
  if (path.startsWith("!")) return !lookUp(path.slice(1), data);
  return path.split(".").reduce((value, name) => value?.[name], data);
}

function pairs(text, data) {
  const named = (text?.split(" ") ?? []).map((pair) => pair.split(":"));
  return named.map(([name, path]) => [name, lookUp(path, data)]);
}

function repeat(node, rows, data) {
  delete node.dataset.each;
  for (const row of rows) {
    const copy = node.cloneNode(true);
    node.before(copy);
    bind(copy, { ...data, ...row });
  }
  node.remove();
}

export function bind(node, data) {
  const { each, if: condition, text, html, set, class: classes } = node.dataset;
  if (each) return repeat(node, lookUp(each, data), data);
  for (const name of ["if", "text", "html", "set", "class"]) delete node.dataset[name];
  if (condition && !lookUp(condition, data)) return node.remove();
  if (condition) node.hidden = false;
  if (text) node.textContent = lookUp(text, data) ?? "";
  if (html) node.innerHTML = lookUp(html, data);
  for (const [name, value] of pairs(classes, data)) node.classList.toggle(name, Boolean(value));
  for (const [name, value] of pairs(set, data))
    if (value || value === 0) node.setAttribute(name, value);
  for (const child of [...node.children]) bind(child, data);
}
