const byId = (id) => document.getElementById(id);
// Behind a tunnel or a proxy, only the browser knows the public URL.
const endpoint = new URL("mcp", location.href).href;

async function copyEndpoint() {
  try {
    await navigator.clipboard.writeText(endpoint);
    return true;
  } catch {
    // There is no clipboard API over plain HTTP, except on loopback.
    getSelection().selectAllChildren(byId("url"));
    return document.execCommand("copy");
  }
}

const copyLabel = byId("copy").textContent;
byId("url").textContent = endpoint;
byId("copy").hidden = false;
byId("copy").addEventListener("click", async () => {
  byId("copy").textContent = (await copyEndpoint()) ? "Copied 복사됨" : "Press Ctrl+C";
  setTimeout(() => (byId("copy").textContent = copyLabel), 2000);
});
