#!/usr/bin/env node
import { runCli } from "./run.ts";

runCli(process.argv.slice(2));
