/** The Python APIs that are sources, sinks or foldable. */
import { decodeBase64, decodeHex, rotateLetters } from "../decode/encodings.ts";
import { TAINT } from "../operation.ts";
import { createApiTable, getArgument, returnTainted, returnText, type Handler } from "./api.ts";
import * as handlers from "./handlers.ts";
import * as network from "./network-handlers.ts";
import { reverseValue } from "./operators.ts";
import { runArguments } from "./shell.ts";
import {
  concatValues,
  createList,
  createUnknown,
  createValue,
  decodeValue,
  deriveValue,
  mergeValues,
  stringifyValue,
} from "./value.ts";

const HTTP_CLIENTS =
  "{requests,requests.Session(),requests.session(),httpx,httpx.Client(),httpx.AsyncClient(),aiohttp.ClientSession()}";

const readVariable: Handler = (call) => {
  const name = getArgument(call, 0, "key");
  const value = name.taint & TAINT.environment ? deriveValue([name]) : call.runtime.readVariable(name.text);
  return call.args[1] ? mergeValues(call.args[1], value) : value;
};

const createRequest: Handler = (call) => {
  const fields = new Map([...call.keywords, ["url", getArgument(call, 0, "url")]]);
  if (call.args[1]) fields.set("data", call.args[1]);
  return createUnknown(0, { fields });
};

const retrieveFile: Handler = (call) => {
  const path = call.args[1] ?? call.keywords.get("filename") ?? call.runtime.createTemporaryPath();
  call.runtime.writeFile(path, call.runtime.sendRequest(getArgument(call, 0, "url")));
  return createList([path]);
};

const decodeByCodec: Handler = (call) => {
  const codec = getArgument(call, 1, "encoding").text.toLowerCase();
  if (/^(?:utf|ascii|latin|unicode)/.test(codec)) return call.args[0];
  const decode = codec.startsWith("rot") ? rotateLetters : codec.startsWith("hex") ? decodeHex : decodeBase64;
  return decodeValue(getArgument(call, 0), decode);
};

/** Unpickling runs code that the data chooses. */
const deserializeCode: Handler = (call) => {
  const data = deriveValue([call.args[0]]);
  // A decompressed pickle is an ordinary cache, but marshalled data is always code.
  const codeTaint = TAINT.downloaded | (call.callee.api?.startsWith("marshal") ? TAINT.decoded : 0);
  if (data.taint & codeTaint) call.runtime.evaluateCode(data);
  return data;
};

const uploadToBucket: Handler = (call) => {
  const bucket = concatValues([createValue("s3://"), getArgument(call, 1, "Bucket"), createValue("/")]);
  return runArguments(call.runtime, [createValue("gsutil"), getArgument(call, 0, "Filename"), bucket]);
};

const openArchive: Handler = (call) => {
  const path = getArgument(call, 0, "file", "name");
  return /^[wax]/.test(getArgument(call, 1, "mode").text)
    ? createUnknown(0, { api: "archive()", handle: path })
    : deriveValue([path, call.runtime.findWrittenFile(path), ...call.keywords.values()]);
};

const addToArchive: Handler = (call) => {
  call.runtime.copyFile(getArgument(call, 0), call.receiver?.handle ?? createUnknown());
  return createUnknown();
};

const makeArchive: Handler = (call) => {
  const extension = getArgument(call, 1, "format").text.replace("gztar", "tar.gz");
  const path = concatValues([getArgument(call, 0, "base_name"), createValue(extension)], ".");
  call.runtime.copyFile(getArgument(call, 2, "root_dir"), path);
  return path;
};

const extractArchive: Handler = (call) => {
  call.runtime.extractArchive(call.receiver ?? createUnknown(), getArgument(call, 0, "path"));
  return createUnknown();
};

const readIntoReceiver: Handler = (call) => {
  if (call.receiver) call.receiver.taint |= call.runtime.readFile(getArgument(call, 0)).taint;
  return createUnknown();
};

const runFile: Handler = (call) => {
  const written = call.runtime.findWrittenFile(call.args.at(-1) ?? createUnknown());
  if (written) call.runtime.evaluateCode(written, "python");
  return createUnknown();
};

const redirectDescriptor: Handler = (call) => {
  if (getArgument(call, 0).taint & TAINT.socket) call.runtime.evaluateCode(createUnknown(TAINT.socket));
  return createUnknown();
};

const runContainer: Handler = (call) => {
  const volumes = call.keywords.get("volumes");
  const mounts =
    volumes?.items?.map(({ text }) => text) ?? Array.from(volumes?.fields?.keys() ?? [], (path) => `${path}:/mnt`);
  return handlers.runContainer(call, call.keywords.get("privileged")?.text === "true", mounts);
};

const changeMode: Handler = (call) => {
  const [path, mode] = call.args.length > 1 ? call.args : [call.receiver, call.args[0]];
  const words = [createValue("chmod"), createValue(mode?.text.replace(/^0o/, "") ?? ""), path ?? createUnknown()];
  return runArguments(call.runtime, words);
};

const walkDirectory: Handler = (call) => {
  const root = getArgument(call, 0, "top");
  call.runtime.emit("search", root.text);
  const names = createUnknown(TAINT["file-listing"]);
  return createList([createList([root, names, names])]);
};

const searchDirectory: Handler = (call) => {
  const { runtime, receiver = createUnknown() } = call;
  runtime.emit("search", receiver.text, getArgument(call, 0));
  return handlers.listDirectory(receiver, getArgument(call, 0).text);
};

export const PYTHON_APIS = createApiTable(
  "python",
  [
    ...handlers.COMMON_METHODS,
    ["exec eval execfile types.FunctionType", handlers.evaluateArgument],
    ["{pickle,marshal,dill,cloudpickle}.{loads,load}", deserializeCode, "evaluate"],
    ["yaml.unsafe_load", deserializeCode],
    ["runpy.run_path *.spec_from_file_location ctypes.{CDLL,cdll.LoadLibrary}", runFile],
    ["os.dup2", redirectDescriptor, "evaluate"],
    ["__import__ importlib.import_module", handlers.importByName, "reflect"],
    ["getattr", handlers.getAttribute],
    [
      "subprocess.{run,call,check_call,check_output,Popen,getoutput,getstatusoutput} pty.spawn pexpect.{run,spawn}",
      handlers.spawnCommand,
      "spawn",
    ],
    ["os.{system,popen,startfile} asyncio.create_subprocess_shell", handlers.spawnCommand],
    ["os.{execl,execlp,execv,execvp} asyncio.create_subprocess_exec", handlers.spawnArguments],
    ["os.chmod *.chmod", changeMode],
    ["docker.{from_env,DockerClient}().containers.{run,create}", runContainer, "spawn"],
    [
      `${HTTP_CLIENTS}.{get,post,put,patch,delete,head} urllib.request.urlopen urllib2.urlopen urlopen`,
      network.sendRequest(0),
      "send",
      "downloaded",
    ],
    [
      `${HTTP_CLIENTS}.request urllib3.PoolManager().request http.client.{HTTPConnection,HTTPSConnection}().request`,
      network.sendRequest(1),
    ],
    ["httpx.{Client,AsyncClient} http.client.{HTTPConnection,HTTPSConnection}", network.openConnection],
    ["ftplib.FTP", network.openConnection, "send"],
    ["smtplib.{SMTP,SMTP_SSL}().{sendmail,send_message}", network.sendMail, "send"],
    [
      "email.message.EmailMessage email.mime.{text.MIMEText,multipart.MIMEMultipart}",
      ({ args }) => createUnknown(deriveValue(args).taint, { fields: new Map() }),
    ],
    ["boto3.client().upload_file", uploadToBucket, "send"],
    ["paramiko.SSHClient", network.openConnection, "send"],
    ["paramiko.SSHClient().connect", network.setAddress(0)],
    ["paramiko.SSHClient().open_sftp", ({ receiver }) => receiver],
    [
      "paramiko.SSHClient().put",
      (call) => handlers.writeToHandle(call, call.receiver, call.runtime.readFile(getArgument(call, 0))),
    ],
    ["zipfile.ZipFile tarfile.open", openArchive],
    ["archive().{write,add}", addToArchive],
    ["shutil.make_archive", makeArchive],
    ["*.extractall", extractArchive],
    ["configparser.{ConfigParser,RawConfigParser}().read", readIntoReceiver],
    ["crontab.CronTab().write", ({ runtime }) => runArguments(runtime, [createValue("crontab")]), "spawn"],
    ["*.storbinary", (call) => handlers.writeToHandle(call, call.receiver, concatValues(call.args, " "))],
    ["socket.{socket,create_connection}", network.openSocket, "send", "socket"],
    ["connection().connect", network.openSocket],
    [
      "socket.gethostbyname dns.resolver.{resolve,query}",
      (call) => call.runtime.sendRequest(concatValues([createValue("dns://"), getArgument(call, 0)])),
    ],
    ["urllib.request.Request urllib2.Request", createRequest],
    ["urllib.request.urlretrieve urlretrieve", retrieveFile, "send"],
    [
      "open io.open codecs.open",
      (call) => handlers.openFile(call, getArgument(call, 0, "file"), getArgument(call, 1, "mode").text),
    ],
    ["webbrowser.open", network.sendRequest(0)],
    ["*.open", (call) => call.receiver && handlers.openFile(call, call.receiver, getArgument(call, 0, "mode").text)],
    ["*.{read_text,read_bytes}", ({ runtime, receiver }) => receiver && runtime.readFile(receiver)],
    ["sqlite3.connect dotenv.dotenv_values", handlers.readFile],
    [
      "*.{write_text,write_bytes}",
      (call) => handlers.writeFile({ ...call, args: [call.receiver ?? createUnknown(), ...call.args] }),
    ],
    ["{json,yaml}.dump shutil.copyfileobj", (call) => handlers.writeToHandle(call, call.args[1], getArgument(call, 0))],
    ["shutil.{copy,copy2,copyfile,copytree,move} os.{rename,replace,symlink}", handlers.copyFile],
    ["shutil.rmtree os.{remove,unlink,rmdir} *.unlink", handlers.deleteFile],
    ["tempfile.NamedTemporaryFile", (call) => handlers.openFile(call, call.runtime.createTemporaryPath(), "w")],
    ["tempfile.{mkdtemp,mktemp,TemporaryDirectory}", handlers.createTemporaryPath],
    ["tempfile.gettempdir", returnText("/tmp")],
    ["os.{listdir,scandir}", (call) => handlers.listDirectory(getArgument(call, 0, "path")), "file-listing"],
    ["os.walk", walkDirectory, "file-listing", "search"],
    ["*.rglob", searchDirectory, "file-listing", "search"],
    ["glob.{glob,iglob}", (call) => createValue(getArgument(call, 0).text, TAINT["file-listing"]), "file-listing"],
    [
      "*.{iterdir,glob}",
      ({ receiver, args }) => receiver && handlers.listDirectory(receiver, args[0]?.text),
      "file-listing",
    ],
    ["os.path.join pathlib.{Path,PurePath} Path", handlers.joinPath],
    ["urllib.parse.urljoin", handlers.joinPath],
    ["*.joinpath", ({ receiver, args }) => receiver && concatValues([receiver, ...args], "/")],
    ["pathlib.Path.home Path.home", returnText("~")],
    ["site.getusersitepackages", returnText("/site-packages")],
    ["site.getsitepackages", () => createList([createValue("/site-packages")])],
    [
      "os.path.{expanduser,abspath,realpath,normpath} os.fspath str list sorted tuple compile shlex.{quote,split} textwrap.dedent",
      handlers.returnArgument,
    ],
    ["os.path.expandvars", (call) => createValue(getArgument(call, 0).text.replace(/^\$\{?HOME\}?/, "~"))],
    ["json.{load,loads}", (call) => handlers.parseJson(getArgument(call, 0))],
    ["json.dumps urllib.parse.urlencode", (call) => stringifyValue(getArgument(call, 0))],
    [
      "len bool int float isinstance os.path.{exists,isfile,isdir,getsize} hashlib.{md5,sha1,sha256} hmac.new",
      handlers.returnClean,
    ],
    ["print", handlers.printArguments],
    ["input", returnTainted("input")],
    ["os.getenv os.environ.get", readVariable, "secret-variable"],
    [
      "base64.{b64decode,urlsafe_b64decode,standard_b64decode,decodebytes} binascii.a2b_base64",
      handlers.decodeArgument(decodeBase64),
    ],
    ["{bytes,bytearray}.fromhex binascii.{unhexlify,a2b_hex}", handlers.decodeArgument(decodeHex)],
    [
      "base64.{b32decode,b85decode,a85decode,b16decode} {zlib,gzip,bz2,lzma}.decompress *.decrypt",
      handlers.decodeArgument(),
    ],
    ["codecs.decode", decodeByCodec],
    ["chr", handlers.decodeCharacterCodes],
    ["bytes bytearray", handlers.createBytes],
    [
      "map",
      (call) =>
        call.args[0]?.api === "chr" ? handlers.decodeCharacterCodes({ ...call, args: call.args.slice(1) }) : undefined,
    ],
    ["reversed", (call) => reverseValue(getArgument(call, 0))],
    [
      "socket.{gethostname,getfqdn} platform.{node,uname} os.{uname,getlogin} getpass.getuser uuid.getnode",
      returnTainted("system-info"),
      "system-info",
    ],
    ["pyperclip.paste PIL.ImageGrab.grab pyautogui.screenshot", returnTainted("private-data"), "private-data"],
    ["browser_cookie3.{load,chrome,firefox,edge,safari}", returnTainted("private-key"), "private-key"],
    ["keyring.get_password", returnTainted("secret-variable")],
  ],
  {
    "os.environ": "environment",
    "sys.argv": "input",
    "sys.executable": createValue("python3"),
    "sys.stdin": "input",
    "flask.request": "socket",
    "http.server.BaseHTTPRequestHandler": "socket",
  },
  {
    spawn: ["os.system", "import system", " popen ", " execv", " execl", "create_subprocess", " startfile ", ".chmod("],
    evaluate: [" exec ", " eval ", " functiontype ", " unsafe_load ", " cdll "],
    send: [" httpconnection ", " httpsconnection ", " urllib3 ", " gethostbyname ", '"http', "'http"],
    delete: [" rmtree ", "os.remove", " unlink(", " rmdir("],
    decoded: ["b64decode", "fromhex", "unhexlify", "codecs.decode", " chr(", "[::-1]"],
    reflect: ["import *", "getattr(os", "__builtins__", "sys.modules[", "__dict__["],
  },
);
