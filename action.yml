name: skilltrust
description: Fails for any agent skill that the repository's committed record does not trust.

inputs:
  base:
    description: List the decisions that changed since this commit. In a pull request, that is its base.
    default: ${{ github.event.pull_request.base.sha || github.event.merge_group.base_sha }}
  shared:
    description: An organisation's record, from outside the repository.
    default: ""
  policy:
    description: A policy file, from outside the repository.
    default: ""
  llm:
    description: The provider of the model review, for a policy that requires it. Put its API key in the step's env.
    default: ""
  llm-model:
    description: The model, if not the provider's default.
    default: ""
  paths:
    description: Verify only the skills beneath these, one a line.
    default: ""
  working-directory:
    description: Where the repository is checked out.
    default: .
  upload-sarif:
    description: Send the findings to code scanning. That needs the security-events write permission.
    default: "true"
  check:
    description: Also run skilltrust check on every committed SKILL.md. One of false, true and lenient.
    default: "false"
  test:
    description: Also run skilltrust test run on the repository's suites, offline.
    default: "false"

outputs:
  sarif-file:
    description: The report as SARIF. Empty if the skills could not be verified.
    value: ${{ steps.verify.outputs.sarif-file }}

# Inputs reach the scripts as variables, so a branch's name is never read as shell.
runs:
  using: composite
  steps:
    # `team init` puts a built copy beside this file. A checkout of skilltrust's source is built from its lock file.
    - id: program
      name: Find skilltrust
      shell: bash
      run: |
        program="$GITHUB_ACTION_PATH/cli/skilltrust.cjs"
        [ -f "$program" ] || program="$GITHUB_ACTION_PATH/scripts/from-source.mjs"
        node "$program" --version
        echo "file=$program" >> "$GITHUB_OUTPUT"

    - id: verify
      name: Verify the skills
      shell: bash
      working-directory: ${{ inputs.working-directory }}
      env:
        PROGRAM: ${{ steps.program.outputs.file }}
        BASE: ${{ inputs.base }}
        SHARED: ${{ inputs.shared }}
        POLICY: ${{ inputs.policy }}
        LLM: ${{ inputs.llm }}
        LLM_MODEL: ${{ inputs.llm-model }}
        PATHS: ${{ inputs.paths }}
      run: |
        sarif="$RUNNER_TEMP/skilltrust-$RANDOM$RANDOM.sarif"
        arguments=(--github --sarif "$sarif")
        if [ -n "$BASE" ]; then
          # A default checkout holds one commit. If the base cannot be fetched either, verify says so.
          git rev-parse --quiet --verify --end-of-options "$BASE^{commit}" > /dev/null ||
            git fetch --quiet --no-tags --depth=1 --end-of-options origin "$BASE" || true
          arguments+=("--base=$BASE")
        fi
        [ -z "$SHARED" ] || arguments+=("--shared=$SHARED")
        [ -z "$POLICY" ] || arguments+=("--policy=$POLICY")
        [ -z "$LLM" ] || arguments+=("--llm=$LLM")
        [ -z "$LLM_MODEL" ] || arguments+=("--llm-model=$LLM_MODEL")
        arguments+=(--)
        while IFS= read -r path; do
          [ -z "$path" ] || arguments+=("$path")
        done <<< "$PATHS"
        status=0
        node "$PROGRAM" verify "${arguments[@]}" || status=$?
        [ ! -f "$sarif" ] || echo "sarif-file=$sarif" >> "$GITHUB_OUTPUT"
        exit "$status"

    # A private repository may have no code scanning, and that must not fail the gate.
    - name: Upload the findings
      if: ${{ !cancelled() && inputs.upload-sarif == 'true' && steps.verify.outputs.sarif-file != '' }}
      continue-on-error: true
      uses: github/codeql-action/upload-sarif@v4
      with:
        sarif_file: ${{ steps.verify.outputs.sarif-file }}
        checkout_path: ${{ github.workspace }}/${{ inputs.working-directory }}
        category: skilltrust

    - name: Check the skill files
      if: ${{ !cancelled() && inputs.check != 'false' }}
      shell: bash
      working-directory: ${{ inputs.working-directory }}
      env:
        PROGRAM: ${{ steps.program.outputs.file }}
        MODE: ${{ inputs.check }}
      run: |
        arguments=(--)
        [ "$MODE" != lenient ] || arguments=(--lenient --)
        files=()
        while IFS= read -r -d '' file; do
          files+=("$file")
        done < <(git ls-files -z -- ':(glob,icase)**/SKILL.md')
        [ "${#files[@]}" -gt 0 ] || exit 0
        # The report quotes the skills, and the runner obeys commands that it finds in a job's output.
        resume="$(node -p 'crypto.randomUUID()')"
        echo "::stop-commands::$resume"
        trap 'echo "::$resume::"' EXIT
        node "$PROGRAM" check "${arguments[@]}" "${files[@]}"

    - name: Test the skills' triggers
      if: ${{ !cancelled() && inputs.test != 'false' }}
      shell: bash
      working-directory: ${{ inputs.working-directory }}
      env:
        PROGRAM: ${{ steps.program.outputs.file }}
      run: |
        resume="$(node -p 'crypto.randomUUID()')"
        echo "::stop-commands::$resume"
        trap 'echo "::$resume::"' EXIT
        node "$PROGRAM" test run
