/**
 * What the site's builder says of this edition.
 * @typedef {object} Edition
 * @property {Record<string, {lesson: string, edition: string}>} notebooks by file name
 * @property {string[]} projects the lessons that have a folder of files
 * @property {string[]} along the site's files that a download needs in order to run elsewhere
 * @property {string[]} incidental metadata that Jupyter writes unasked
 * @property {Record<string, unknown>} defaults metadata that means nothing with these values
 * @property {string} summary the file that tells a kernel what is stored
 * @property {{name: string, format: number}} label the file that marks a download
 */

/**
 * The parts of JupyterLite that are used here.
 * @typedef {{connect(slot: (sender: unknown, change: any) => void): void}} Signal
 * @typedef {{type: string, format: string, content: any, last_modified: string}} Model
 * @typedef {{content?: boolean, format?: string}} Wanted
 *
 * @typedef {object} Drive
 * @property {(path: string, wanted?: Wanted) => Promise<Model>} get
 * @property {(path: string, model: Partial<Model>) => Promise<Model>} save
 * @property {(path: string) => Promise<void>} delete
 * @property {(from: string, to: string) => Promise<Model>} rename
 * @property {(path: string) => Promise<void>} forgetPath
 * @property {(path: string) => Promise<unknown>} createCheckpoint
 * @property {Promise<Storage>} storage
 * @property {Signal & {emit(change: object): void}} fileChanged
 *
 * @typedef {object} Storage
 * @property {() => Promise<string[]>} keys
 * @property {(path: string) => Promise<Model>} getItem
 * @property {(path: string, model: Model & {path: string}) => Promise<unknown>} setItem
 *
 * @typedef {{method: string, path: string, data: any}} FileRequest what a kernel asks of the page
 *
 * @typedef {object} Context an open document
 * @property {string} path
 * @property {Promise<void>} ready
 * @property {boolean} isDisposed
 * @property {number} lastModifiedCheckMargin
 * @property {() => Promise<void>} _handleError shows a failure in a dialog
 * @property {Model} contentsModel
 * @property {{dirty: boolean, cells?: unknown, toJSON(): any, contentChanged: Signal}} model
 * @property {() => Promise<void>} save
 * @property {() => Promise<void>} revert
 * @property {Signal} pathChanged
 *
 * @typedef {object} App
 * @property {{contents: {defaultDrive: Drive, save: Drive["save"]}}} serviceManager
 * @property {{execute(name: string, args: any): Promise<unknown>}} commands
 * @property {Promise<void>} started
 * @property {Promise<void>} restored
 * @property {(id: string) => Promise<void>} activatePlugin
 * @property {any} pluginRegistry
 * @property {Shell} shell
 *
 * @typedef {object} Shell
 * @property {(area: string) => Iterable<{context?: Context, dispose(): void}>} widgets
 * @property {Signal} layoutModified
 * @property {Signal} currentChanged
 */

export {};
