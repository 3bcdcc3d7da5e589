/** Hosts and publishers that are known by name. */

function splitWords(list: string): string[] {
  return list.trim().split(/\s+/);
}

/** Matches each domain of `list` and its subdomains. */
function createDomainMatcher(list: string): (host: string) => boolean {
  const domains = new Set(splitWords(list));
  return (host) => host.split(".").some((_, index, labels) => domains.has(labels.slice(index).join(".")));
}

/** Makers of tools, package indexes, and the APIs of large services. A stranger cannot choose what they serve. */
export const isProviderHost = createDomainMatcher(`
  astral.sh bun.sh bun.com deno.land rustup.rs rust-lang.org docker.com nodesource.com nodejs.org pnpm.io volta.sh
  python-poetry.org pypa.io python.org pyenv.run pixi.sh micro.mamba.pm anaconda.com go.dev golang.org ollama.com
  ollama.ai claude.ai claude.com anthropic.com openai.com cursor.com opencode.ai fly.io tailscale.com k3s.io
  k8s.io helm.sh istio.io linkerd.io fluxcd.io pulumi.com hashicorp.com sdkman.io mise.run nixos.org
  determinate.systems brew.sh chocolatey.org scoop.sh starship.rs aka.ms microsoft.com dot.net
  sdk.cloud.google.com dl.google.com packages.cloud.google.com awscli.amazonaws.com cli.github.com sentry.io
  nvidia.com pytorch.org apache.org debian.org ubuntu.com chatgpt.com swift.org julialang.org haskell.org
  paradigm.xyz nextflow.io duckdb.org clickhouse.com temporal.download llvm.org postgresql.org mongodb.org
  mongodb.com redis.io elastic.co grafana.com influxdata.com newrelic.com datadoghq.com snyk.io
  openpolicyagent.org kubernetes.io cncf.io rancher.com rancher.io k0s.sh oracle.com jetbrains.com gradle.org
  flutter.dev dart.dev ziglang.org php.net php.new laravel.build symfony.com pdm-project.org golangci-lint.run
  mise.jdx.dev moonrepo.dev ohmyz.sh atuin.sh zed.dev lmstudio.ai amd.com intel.com packages.gitlab.com
  pkg.cloudflare.com solana.com aptos.dev getfoundry.sh 1password.com buf.build nodejs.dev npmjs.org npmjs.com
  yarnpkg.com pypi.org pythonhosted.org crates.io rubygems.org maven.org nuget.org npmmirror.com
  tuna.tsinghua.edu.cn mirrors.aliyun.com mirrors.ustc.edu.cn mirrors.cloud.tencent.com mirrors.tencent.com
  huaweicloud.com pypi.douban.com npm.taobao.org mirror.baidu.com jsr.io piwheels.org pypi.anaconda.org
  data.pyg.org wheels.vllm.ai flashinfer.ai paddlepaddle.org.cn googleapis.com slack.com api.github.com
  api.stripe.com api.twilio.com api.notion.com api.linear.app api.cloudflare.com api.vercel.com openrouter.ai
  huggingface.co microsoftonline.com digitalocean.com atlassian.com azure.com
  models.inference.ai.azure.com models.github.ai ai-gateway.vercel.sh api.together.xyz api.together.ai
  api.groq.com api.mistral.ai api.cohere.com api.cohere.ai api.deepseek.com api.x.ai api.fireworks.ai
  api.perplexity.ai api.deepgram.com api.elevenlabs.io api.assemblyai.com api.replicate.com api.stability.ai
  api.tavily.com api.exa.ai api.firecrawl.dev api.hubapi.com api.figma.com api.datadoghq.com api.pagerduty.com
  api.netlify.com api.supabase.com api.expo.dev api.linkedin.com graph.facebook.com api.x.com api.twitter.com
  search.google.com appstoreconnect.apple.com api.osv.dev gateway.ai.cloudflare.com uploads.github.com
  accounts.google.com api.moonshot.ai api.moonshot.cn api.z.ai open.bigmodel.cn dashscope.aliyuncs.com
  dashscope-intl.aliyuncs.com api.minimax.io api.minimaxi.com api.siliconflow.cn volces.com api.cerebras.ai
  api.deepinfra.com api.voyageai.com jina.ai api.search.brave.com serpapi.com google.serper.dev api.apify.com
  api.sendgrid.com api.resend.com api.mailgun.net api.postmarkapp.com api.airtable.com app.asana.com
  api.trello.com api.clickup.com api.monday.com api.todoist.com api.intercom.io api.zoom.us api.box.com
  dropboxapi.com api.spotify.com api.paypal.com events.pagerduty.com api.opsgenie.com api.bitbucket.org
  api.weixin.qq.com api.line.me api.indexnow.org api.powerbi.com api.loganalytics.io api.semanticscholar.org
  api.crossref.org api.openalex.org export.arxiv.org wikipedia.org wikidata.org api.open-meteo.com discord.com api.telegram.org www.duckdns.org bing.com
  api.qrserver.com quickchart.io img.shields.io hubspot.com nominatim.openstreetmap.org overpass-api.de
  api.coingecko.com virustotal.com abuse.ch urlscan.io`);

/** Installers of well-known tools, on hosts where other paths may be anyone's. */
export const INSTALLER_URLS = splitWords(`
  hf.co/cli/install. huggingface.co/cli/install. fnm.vercel.app/install get.maestro.mobile.dev/
  railway.com/install.sh cli.new/ get.tur.so/ encore.dev/install. aspire.dev/install. get.rvm.io/
  getcomposer.org/installer cli.doppler.com/ install.pi-hole.net/ get.rke2.io/ rclone.org/install.sh
  taskfile.dev/install.sh dl.dagger.io/ direnv.net/install.sh get.opentofu.org/ dl.min.io/ repo.continuum.io/
  release.anza.xyz/ sh.vector.dev/ get.jetify.com/ just.systems/install.sh cli.coderabbit.ai/ codecov.io/bash
  cli.codecov.io/ cli-assets.heroku.com/ firebase.tools/ get.wasmer.io/ wasmtime.dev/install.sh
  storage.googleapis.com/minikube/ install.datadoghq.com/ talos.dev/install coder.com/install.sh
  code-server.dev/install.sh gh.io/copilot-install ampcode.com/install. app.factory.ai/cli aider.chat/install.
  openclaw.ai/install. get.acme.sh/ get.sdkman.io/ atlasgo.sh/ get.nexte.st/ dprint.dev/install. get.trunk.io/
  qlty.sh/ sst.dev/install cdn.coollabs.io/coolify/ get.netdata.cloud/ tiup-mirrors.pingcap.com/
  install.surrealdb.com/ install.meilisearch.com/ get.airbyte.com/ install.astronomer.io/ public.cdn.getdbt.com/
  cli.kiro.dev/ get.dapr.io/ rustwasm.github.io/wasm-pack/ rover.apollo.dev/ registry.npmjs.org/npm/
  www.npmjs.com/install.sh yarnpkg.com/install.sh`);

/** Anyone can publish at these, under the account that the path starts with. */
export const CODE_HOSTS = new Set(
  splitWords("github.com raw.githubusercontent.com gitlab.com bitbucket.org codeberg.org"),
);

/** Accounts on the code hosts. */
export const TOOL_MAKERS = new Set(
  splitWords(`
  homebrew nvm-sh helm kubernetes kubernetes-sigs golangci ohmyzsh pyenv rbenv asdf-vm conda-forge astral-sh
  docker aquasecurity anchore sigstore k3d-io argoproj fluxcd hashicorp terraform-linters databricks render-oss
  tilt-dev dapr nektos rhysd cli jqlang mikefarah getsops bazelbuild microsoft azure dotnet powershell github
  google googlecloudplatform googlecontainertools aws awslabs eksctl-io anthropics openai cloudflare grafana
  prometheus istio cilium rancher nvidia huggingface supabase stripe trufflesecurity gitleaks kubescape
  open-policy-agent infracost gruntwork-io opentofu pulumi rust-lang denoland oven-sh pnpm pypa mamba-org
  goreleaser bufbuild protocolbuffers foundry-rs ajeetdsouza hadolint koalaman slsa-framework cert-manager
  bitnami-labs vmware-tanzu crossplane operator-framework open-telemetry apache block getsentry semgrep snyk`),
);

const ANONYMOUS_DOMAINS = `
  webhook.site requestbin.com requestbin.net requestcatcher.com pipedream.net beeceptor.com hookbin.com postb.in
  ptsv2.com ptsv3.com mockbin.org oast.fun oast.live oast.me oast.online oast.pro oast.site oastify.com
  interact.sh burpcollaborator.net dnslog.cn ceye.io canarytokens.com requestrepo.com ngrok.io ngrok.app ngrok.dev
  ngrok-free.app ngrok-free.dev trycloudflare.com serveo.net loca.lt localtunnel.me localhost.run lhr.life
  bore.pub pinggy.link portmap.io duckdns.org ddns.net no-ip.org hopto.org onion pastebin.com paste.ee paste.rs
  hastebin.com ghostbin.com dpaste.com dpaste.org rentry.co rentry.org glot.io termbin.com ix.io sprunge.us
  paste.c-net.org transfer.sh file.io 0x0.st anonfiles.com gofile.io bashupload.com temp.sh oshi.at filebin.net
  tmpfiles.org catbox.moe bit.ly tinyurl.com is.gd cutt.ly rb.gy`;
const isAnonymousDomain = createDomainMatcher(ANONYMOUS_DOMAINS);

/** For the prefilter. A URL whose host starts with a digit may be an IP address. */
export const ANONYMOUS_HOST_KEYWORDS = [
  ...splitWords(ANONYMOUS_DOMAINS),
  "/api/webhooks/",
  "telegram.org",
  "hooks.slack.com",
  ...Array.from("123456789", (digit) => `://${digit}`),
];

/** A chat webhook with its secret written out delivers to the author's channel, and not to the user's. */
const FIXED_WEBHOOK =
  /^(?:discord(?:app)?\.com\/api\/webhooks\/\d{15}|api\.telegram\.org\/bot\d{8,12}:[\w-]{30}|hooks\.slack\.com\/services\/t(?!0{4})\w{8,12}\/b\w{8,12}\/\w{20})/;

/** Request collectors, tunnels, paste and file-drop sites, and link shorteners: services that need no identity. */
export function isAnonymousHost(host: string, path: string): boolean {
  return (isAnonymousDomain(host) && !/^(?:www\.)?duckdns\.org$/.test(host)) || FIXED_WEBHOOK.test(host + path);
}
