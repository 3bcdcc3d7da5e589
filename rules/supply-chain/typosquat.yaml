title: Installs a package whose name is one typo from a popular one
severity: caution
owasp: AST02
reason: Such names are registered to catch typing mistakes, and run their owner's code on install.
advice: Check the spelling against the package's own documentation.
match:
  - operation: install
    # Each is long enough that a name one edit away is unlikely to be another real package.
    similarTo:
      [
        requests,
        urllib3,
        numpy,
        pandas,
        matplotlib,
        django,
        flask,
        fastapi,
        pydantic,
        sqlalchemy,
        beautifulsoup4,
        selenium,
        colorama,
        cryptography,
        setuptools,
        tensorflow,
        pillow,
        openai,
        anthropic,
        langchain,
        transformers,
        scikit-learn,
        python-dateutil,
        python-dotenv,
        playwright,
        pytest,
        pyyaml,
        lodash,
        express,
        axios,
        webpack,
        typescript,
        eslint,
        prettier,
        electron,
        puppeteer,
        mongoose,
        commander,
        nodemon,
        cross-env,
        dotenv,
        discord.js,
        react-dom,
        jsonwebtoken,
      ]
    unless: ^(?:request|numba|panda|tslint|oxlint|openapi|cypress|urllib|beautifulsoup|axiom|dotenvx|flash|pyaml)\b
mustMatch:
  - "`pip install reqeusts`"
  - package.json: '{ "dependencies": { "lodahs": "^4" } }'
mustNotMatch:
  - "`pip install requests numba`"
