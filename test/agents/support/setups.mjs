// How to point each agent at a mock model, with its first-run questions answered and its telemetry
// off. Each gives `env`, and `files` below HOME. `ready` shows on its screen once it takes a
// prompt.
import { aider, pi } from './candidates.mjs';

export const SETUPS = {
  aider,
  pi,
  claude: ({ url, cwd }) => ({
    ready: /❯/,
    env: {
      ANTHROPIC_BASE_URL: url,
      ANTHROPIC_API_KEY: 'dummy-key',
      DISABLE_TELEMETRY: '1',
      DISABLE_AUTOUPDATER: '1',
      DISABLE_ERROR_REPORTING: '1',
      CLAUDE_CODE_DISABLE_NONESSENTIAL_TRAFFIC: '1',
    },
    files: {
      '.claude.json': {
        hasCompletedOnboarding: true,
        customApiKeyResponses: { approved: ['dummy-key'], rejected: [] },
        projects: { [cwd]: { hasTrustDialogAccepted: true } },
      },
    },
  }),
  codex: ({ url, cwd }) => ({
    ready: /GPT-.* default/,
    env: { MOCK_API_KEY: 'dummy' },
    files: {
      '.codex/config.toml': `model_provider = "mock"
check_for_update_on_startup = false
[analytics]
enabled = false
[features]
daemon_auto_start = false
daemon_updates = false
plugins = false
[model_providers.mock]
name = "mock"
base_url = "${url}/v1"
wire_api = "responses"
env_key = "MOCK_API_KEY"
[projects.${JSON.stringify(cwd)}]
trust_level = "trusted"
`,
    },
  }),
  gemini: ({ url }) => ({
    ready: /Type your message/,
    env: {
      GEMINI_API_KEY: 'dummy',
      GOOGLE_GEMINI_BASE_URL: url,
      GEMINI_CLI_TRUST_WORKSPACE: 'true',
      GEMINI_MODEL: 'gemini-2.5-flash',
    },
    files: {
      '.gemini/settings.json': {
        security: { auth: { selectedType: 'gemini-api-key' } },
        general: { enableAutoUpdate: false },
        privacy: { usageStatisticsEnabled: false },
      },
    },
  }),
  opencode: ({ url }) => ({
    ready: /Ask anything/,
    env: {
      OPENCODE_DISABLE_AUTOUPDATE: '1',
      OPENCODE_DISABLE_MODELS_FETCH: '1',
      OPENCODE_DISABLE_DEFAULT_PLUGINS: '1',
      npm_config_offline: 'true',
    },
    files: {
      '.config/opencode/opencode.json': {
        autoupdate: false,
        model: 'mock/mock',
        enabled_providers: ['mock'],
        provider: {
          mock: {
            npm: '@ai-sdk/openai-compatible',
            options: { baseURL: `${url}/v1`, apiKey: 'dummy' },
            models: { mock: { limit: { context: 1_000_000, output: 10_000 } } },
          },
        },
      },
    },
  }),
  copilot: ({ url, cwd }) => ({
    ready: /commands/,
    env: {
      COPILOT_OFFLINE: 'true',
      COPILOT_AUTO_UPDATE: 'false',
      COPILOT_PROVIDER_BASE_URL: `${url}/v1`,
      COPILOT_MODEL: 'mock',
    },
    files: { '.copilot/config.json': { trustedFolders: [cwd] } },
  }),
};
