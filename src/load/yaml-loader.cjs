// CommonJS, since only `require` loads a module both lazily and synchronously.
exports.loadYaml = () => require("yaml");
