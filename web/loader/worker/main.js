// The worker's entry point. The page starts one, the hub, which starts the others as its helpers.
import factory from '#wasm/import';
import { serve } from '../channel.js';
import { RemoteWorker } from '../remote-worker.js';
import { importLazily } from './import-lazily.js';
import { createService } from './service.js';

serve(
  self,
  createService(
    factory,
    async ({ toolkit, toolkitWasm }) => (await importLazily(toolkit)).getBuild(toolkitWasm),
    (setup) => new RemoteWorker(setup.urls.worker, setup),
    navigator.hardwareConcurrency,
  ),
);
