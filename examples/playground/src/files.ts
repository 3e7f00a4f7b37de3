// The files that a visitor chooses or drops, by their paths.
export type Files = Map<string, File>;

const mostFiles = 5000;

async function gather(entry: FileSystemEntry, files: Files): Promise<void> {
  if (files.size > mostFiles) throw new Error(`there are over ${mostFiles} files`);
  if (entry.isFile) {
    files.set(entry.fullPath.slice(1), await new Promise((...ends) => (entry as FileSystemFileEntry).file(...ends)));
    return;
  }
  const reader = (entry as FileSystemDirectoryEntry).createReader();
  const next = (): Promise<FileSystemEntry[]> => new Promise((...ends) => reader.readEntries(...ends));
  for (let some = await next(); some.length > 0; some = await next())
    for (const child of some) await gather(child, files);
}

function listed(list: FileList | null): Files {
  return new Map(Array.from(list ?? [], (file) => [file.webkitRelativePath || file.name, file]));
}

/** It must start while the drop is being handled. */
async function dropped({ items, files: plain }: DataTransfer): Promise<Files> {
  const folders = Array.from(items, (item) => item.webkitGetAsEntry()).filter((entry) => entry?.isDirectory);
  const files = listed(plain);
  for (const folder of folders as FileSystemEntry[]) {
    files.delete(folder.name);
    await gather(folder, files);
  }
  return files;
}

export function onFiles(pickers: HTMLInputElement[], open: (files: Promise<Files>) => void): void {
  for (const picker of pickers) {
    picker.addEventListener("change", () => {
      if (picker.files?.length) open(Promise.resolve(listed(picker.files)));
      picker.value = "";
    });
  }
  for (const type of ["dragover", "dragleave", "drop"] as const) {
    addEventListener(type, (event) => {
      event.preventDefault();
      document.body.classList.toggle("dropping", type === "dragover");
      if (type === "drop" && event.dataTransfer?.files.length) open(dropped(event.dataTransfer));
    });
  }
}

/** The file that another names. One that was chosen by itself has lost its folder, and not every system minds case. */
export function findFile(files: Files, from: string, uri: string): File | undefined {
  const plain = (path: string): string => path.normalize().toLowerCase();
  const steps = from.split("/").slice(0, -1);
  // Some exporters do not escape a name, so it may have a bare % in it.
  for (const step of uri.replace(/(%[\da-f]{2})+/gi, decodeURIComponent).split(/[\\/]/)) {
    if (step === "..") steps.pop();
    else if (step !== ".") steps.push(step);
  }
  const [path, all] = [steps.join("/"), [...files]];
  const match = (text: string, of: (entry: [string, File]) => string): File | undefined =>
    all.find((entry) => plain(of(entry)) === plain(text))?.[1];
  return files.get(path) ?? match(path, ([own]) => own) ?? match(steps.at(-1) ?? "", ([, { name }]) => name);
}
