import type { Phrase } from '../language.ts'

export const words = {
  overview: 'Overview|總覽|总览|概要|개요',
  people: 'People|成員|成员|ユーザー|사용자',
  activity: 'Activity|動態|动态|履歴|활동',
  personality: 'Personality|個性|个性|個性|개성',
  schedules: 'Schedules|排程|日程|予定|일정',
  settings: 'Settings|設定|设置|設定|설정',
  doctor: 'Doctor|診斷|诊断|診断|진단',
  pageLanguage: 'Language of this page|本頁語言|本页语言|このページの言語|이 페이지의 언어',
  unreachable:
    'The bot is not answering. It may be starting, or running in another dsh.|機器人沒有回應，可能正在啟動，或在另一個 dsh 中執行。|机器人没有响应，可能正在启动，或在另一个 dsh 中运行。|ボットが応答しません。起動中か、別の dsh で動いている可能性があります。|봇이 응답하지 않습니다. 시작 중이거나 다른 dsh에서 실행 중일 수 있습니다.',
  crashed:
    'This part could not be shown: {0}|無法顯示這個部分：{0}|无法显示这一部分：{0}|この部分を表示できません: {0}|이 부분을 표시할 수 없습니다: {0}',

  add: 'Add|新增|添加|追加|추가',
  apply: 'Apply|套用|应用|適用|적용',
  back: 'Back|返回|返回|戻る|뒤로',
  cancel: 'Cancel|取消|取消|キャンセル|취소',
  close: 'Close|關閉|关闭|閉じる|닫기',
  continue: 'Continue|繼續|继续|次へ|계속',
  copied: 'Copied.|已複製。|已复制。|コピーしました。|복사했습니다.',
  copy: 'Copy|複製|复制|コピー|복사',
  default: 'Default|預設|默认|デフォルト|기본값',
  delete: 'Delete|刪除|删除|削除|삭제',
  discard: 'Discard|捨棄|放弃|破棄|버리기',
  dismiss: 'OK|好|好|OK|확인',
  done: 'Done.|已完成。|已完成。|完了しました。|완료했습니다.',
  edit: 'Edit|編輯|编辑|編集|편집',
  finish: 'Finish|完成|完成|完了|마침',
  forGood: 'This cannot be undone.|此操作無法復原。|此操作无法撤销。|元に戻せません。|되돌릴 수 없습니다.',
  loading: 'Loading…|載入中…|加载中…|読み込み中…|불러오는 중…',
  more: 'Show more ({0})|顯示更多（{0}）|显示更多（{0}）|さらに表示（{0}）|더 보기({0})',
  name: 'Name|名稱|名称|名前|이름',
  next: 'Next|下一頁|下一页|次へ|다음',
  nothingYet: 'Nothing here yet.|目前沒有內容。|暂无内容。|まだありません。|아직 없습니다.',
  off: 'Off|已關閉|已关闭|オフ|꺼짐',
  on: 'On|已開啟|已开启|オン|켜짐',
  previous: 'Previous|上一頁|上一页|前へ|이전',
  range: '{0}–{1} of {2}|第 {0}–{1} 筆，共 {2} 筆|第 {0}–{1} 条，共 {2} 条|{2} 件中 {0}–{1} 件|{2}개 중 {0}–{1}',
  refresh: 'Refresh|重新整理|刷新|更新|새로 고침',
  remove: 'Remove|移除|移除|削除|제거',
  replace: 'Replace|取代|替换|置き換える|바꾸기',
  reset: 'Reset|重設|重置|リセット|초기화',
  retry: 'Try again|重試|重试|再試行|다시 시도',
  save: 'Save|儲存|保存|保存|저장',
  saved: 'Saved.|已儲存。|已保存。|保存しました。|저장했습니다.',
  search: 'Search|搜尋|搜索|検索|검색',
  start: 'Start|啟動|启动|開始|시작',
  stop: 'Stop|停止|停止|停止|중지',
  undo: 'Undo|復原|撤销|元に戻す|실행 취소',

  welcome:
    'Talk to your agent from your chat app|在聊天軟體裡和你的代理對話|在聊天软件里和你的智能体对话|チャットアプリからエージェントと話しましょう|채팅 앱에서 에이전트와 대화하세요',
  choosePlatform:
    'Choose where. You can add others later.|選擇一個平台，之後還可以再新增。|选择一个平台，之后还可以再添加。|プラットフォームを選んでください。後から追加もできます。|플랫폼을 고르세요. 나중에 더 추가할 수 있습니다.',
  connectTo: 'Connect {0}|連接 {0}|连接{0}|{0} に接続|{0} 연결',
  whoFor: 'Who is it for?|給誰用？|给谁用？|誰が使いますか？|누가 쓰나요?',
  forMe: 'Me, as an owner|我自己（擁有者）|我自己（主人）|自分（オーナー）|나(소유자)',
  forAnother: 'Somebody else, as a member|其他人（成員）|其他人（成员）|他の人（メンバー）|다른 사람(멤버)',
  ownerGets:
    'Their agent can run commands on this computer.|其代理可以在這台電腦上執行指令。|其智能体可以在这台电脑上执行命令。|エージェントがこのコンピューターでコマンドを実行できます。|에이전트가 이 컴퓨터에서 명령을 실행할 수 있습니다.',
  memberGets:
    'They get no access to this computer.|對方無法存取這台電腦。|对方无法访问这台电脑。|このコンピューターにはアクセスできません。|이 컴퓨터에는 접근할 수 없습니다.',
  routes: 'Proxy and addresses|代理伺服器與位址|代理与地址|プロキシとアドレス|프록시와 주소',
  qrCode: 'QR code|QR 碼|二维码|QR コード|QR 코드',
  sendOwnerCode:
    'Send this code to the bot within an hour. Whoever does becomes an owner.|請在一小時內把這個代碼傳給機器人，傳送者會成為擁有者。|请在一小时内把这个配对码发给机器人，发送者会成为主人。|1 時間以内にこのコードをボットに送ってください。送った人がオーナーになります。|한 시간 안에 이 코드를 봇에게 보내세요. 보낸 사람이 소유자가 됩니다.',
  sendMemberCode:
    'Whoever sends this code to the bot within an hour becomes a member.|一小時內把這個代碼傳給機器人的人會成為成員。|一小时内把这个配对码发给机器人的人会成为成员。|1 時間以内にこのコードをボットに送った人がメンバーになります。|한 시간 안에 이 코드를 봇에게 보낸 사람이 멤버가 됩니다.',
  isReceiving: 'The bot is receiving|機器人正在接收訊息|机器人正在接收消息|ボットが受信しています|봇이 수신 중입니다',
  hasOwner: 'It has an owner|已有擁有者|已有主人|オーナーがいます|소유자가 있습니다',
  sayHello:
    'Say hello, and wait for the answer|打聲招呼，等它回覆|打个招呼，等它回复|話しかけて、返事を待ちましょう|인사를 건네고 답을 기다리세요',
  answered:
    'It has answered. You are all set.|已收到回覆，設定完成。|已收到回复，设置完成。|返事が届きました。準備完了です。|답이 도착했습니다. 준비가 끝났습니다.',

  accounts: 'Accounts|帳號|账号|アカウント|계정',
  addAccount: 'Add an account|新增帳號|添加账号|アカウントを追加|계정 추가',
  autoStart: 'Start automatically|自動啟動|自动启动|自動で開始|자동 시작',
  autoStartHint:
    'Now, and whenever dsh starts.|立即生效，dsh 啟動時也一樣。|立即生效，dsh 启动时也一样。|今すぐと、dsh の起動時に適用されます。|지금, 그리고 dsh가 시작될 때마다 적용됩니다.',
  logInAgain: 'Log in again|重新登入|重新登录|再ログイン|다시 로그인',
  removeAccount:
    'Remove {0} and its credentials? Its history stays.|要移除 {0} 及其憑證嗎？紀錄會保留。|要移除 {0} 及其凭据吗？记录会保留。|{0} と認証情報を削除しますか？履歴は残ります。|{0}와(과) 자격 증명을 제거할까요? 기록은 남습니다.',
  pendingCount: 'Requests to join: {0}|{0} 個加入申請|{0} 个加入申请|参加リクエスト {0} 件|가입 요청 {0}건',
  heldCount: 'Held messages: {0}|{0} 則暫存訊息|{0} 条暂存消息|保留中のメッセージ {0} 件|보류된 메시지 {0}건',
  review: 'Review|查看|查看|確認|보기',
  lastDays: 'The last {0} days|最近 {0} 天|最近 {0} 天|過去 {0} 日間|최근 {0}일',
  tokens: 'Tokens|Token|Token|トークン|토큰',
  cacheHits: 'Cache hits|快取命中|缓存命中|キャッシュヒット|캐시 적중',
  peak: 'Highest: {0}|最高 {0}|最高 {0}|最大 {0}|최대 {0}',
  model: 'Model|模型|模型|モデル|모델',
  balance: 'Balance|餘額|余额|残高|잔액',
  low: 'Low|偏低|偏低|残りわずか|부족',

  publicAddress: 'Public address|公開網址|公网地址|公開アドレス|공개 주소',
  publicAddressHint:
    'LINE delivers messages to it. Only the webhook is exposed, never dsh.|LINE 會把訊息送到這裡。只有 webhook 會公開，dsh 不會。|LINE 会把消息发到这里。只有 webhook 会公开，dsh 不会。|LINE のメッセージはここに届きます。公開されるのは Webhook だけです。|LINE이 메시지를 이곳으로 보냅니다. 웹훅만 공개되며 dsh는 공개되지 않습니다.',
  quickTunnel: 'Quick tunnel|快速通道|快速隧道|クイックトンネル|빠른 터널',
  quickTunnelHint:
    'Through Cloudflare. Free, with no account.|透過 Cloudflare，免費且不需帳號。|通过 Cloudflare，免费且无需账号。|Cloudflare 経由。無料でアカウント不要です。|Cloudflare를 이용하며 무료이고 계정이 필요 없습니다.',
  openTunnel: 'Open a tunnel|開啟通道|开启隧道|トンネルを開く|터널 열기',
  namedTunnel: 'Tunnel on my own domain|自有網域的通道|自有域名的隧道|独自ドメインのトンネル|내 도메인의 터널',
  hostname: 'Host name|主機名稱|主机名|ホスト名|호스트 이름',
  cloudflareToken:
    'Cloudflare token (Tunnel Edit, DNS Edit, Zone Read)|Cloudflare 權杖（Tunnel Edit、DNS Edit、Zone Read）|Cloudflare 令牌（Tunnel Edit、DNS Edit、Zone Read）|Cloudflare トークン（Tunnel Edit、DNS Edit、Zone Read）|Cloudflare 토큰(Tunnel Edit, DNS Edit, Zone Read)',
  createTunnel: 'Create the tunnel|建立通道|创建隧道|トンネルを作成|터널 만들기',
  ownAddress: 'My own address|自己的網址|自己的地址|自分のアドレス|내 주소',
  ownAddressHint:
    'An HTTPS address that forwards to the webhook port|轉送到 webhook 連接埠的 HTTPS 網址|转发到 webhook 端口的 HTTPS 地址|Webhook のポートに転送する HTTPS アドレス|웹훅 포트로 전달하는 HTTPS 주소',
  useAddress: 'Use this address|使用這個網址|使用这个地址|このアドレスを使う|이 주소 사용',
  webhookOf: 'Webhook ({0})|Webhook（{0}）|Webhook（{0}）|Webhook（{0}）|웹훅({0})',
  setWebhook: 'Set the webhook|設定 webhook|设置 webhook|Webhook を設定|웹훅 설정',
  testWebhook: 'Test it|測試|测试|テスト|테스트',
  loseAddress:
    'LINE messages may stop arriving.|LINE 訊息可能會收不到。|LINE 消息可能会收不到。|LINE のメッセージが届かなくなることがあります。|LINE 메시지가 오지 않을 수 있습니다.',

  peopleAndGroups: 'People and groups|成員與群組|成员与群|ユーザーとグループ|사용자와 그룹',
  nobodyYet: 'Nobody was found.|沒有找到任何人。|没有找到任何人。|見つかりませんでした。|아무도 없습니다.',
  inviteMember: 'Invite a member|邀請成員|邀请成员|メンバーを招待|멤버 초대',
  addOwner: 'Add an owner|新增擁有者|添加主人|オーナーを追加|소유자 추가',
  approve: 'Approve|核准|批准|承認|승인',
  approved: 'Approved|已核准|已批准|承認済み|승인됨',
  deny: 'Deny|拒絕|拒绝|却下|거절',
  group: 'Group|群組|群|グループ|그룹',
  messageCount: 'Messages: {0}|{0} 則訊息|{0} 条消息|{0} 件|메시지 {0}건',
  role: 'Role|身分|身份|役割|역할',
  reach: 'Reach|可存取範圍|可访问范围|アクセス範囲|접근 범위',
  persona: 'Persona|人設|人设|ペルソナ|페르소나',
  mayUse:
    'May use the MCP server {0}|可使用 MCP 伺服器 {0}|可使用 MCP 服务器 {0}|MCP サーバー {0} を使える|MCP 서버 {0} 사용 허용',
  folder: 'Folder|資料夾|文件夹|フォルダー|폴더',
  session: 'Session|工作階段|会话|セッション|세션',
  notBegun:
    'Begins with the next message|下一則訊息時開始|下一条消息时开始|次のメッセージで始まります|다음 메시지부터 시작합니다',
  bindChat:
    'Bind to a session or a workspace|綁定工作階段或工作區|绑定会话或工作区|セッションやワークスペースに接続|세션이나 작업 공간에 연결',
  existingSession: 'An existing session|現有的工作階段|现有的会话|既存のセッション|기존 세션',
  bind: 'Bind|綁定|绑定|接続|연결',
  newSessionIn:
    'A new session in a workspace|在工作區中新增工作階段|在工作区中新建会话|ワークスペースで新しいセッション|작업 공간의 새 세션',
  beginThere: 'Begin there|在那裡開始|在那里开始|そこで始める|거기서 시작',
  newWorkspace:
    'A new workspace in {0}|在 {0} 新增工作區|在 {0} 新建工作区|{0} に新しいワークスペース|{0}의 새 작업 공간',
  createAndBind: 'Create and bind|建立並綁定|创建并绑定|作成して接続|만들고 연결',
  boundTo:
    'The chat is now in {0}.|聊天已切換到 {0}。|聊天已切换到 {0}。|チャットを {0} に切り替えました。|채팅을 {0}(으)로 옮겼습니다.',
  resetSession: 'Reset the session|重設工作階段|重置会话|セッションをリセット|세션 초기화',
  resetSessionAsk:
    'The conversation starts afresh. Memories stay.|對話會重新開始，記憶會保留。|对话会重新开始，记忆会保留。|会話を最初からやり直します。記憶は残ります。|대화를 새로 시작합니다. 기억은 남습니다.',
  clearMemory: 'Clear memory|清除記憶|清除记忆|記憶を消去|기억 지우기',
  clearMemoryAsk:
    'Their memories and conversations are erased for good.|其記憶與對話將永久刪除。|其记忆与对话将永久删除。|記憶と会話を完全に消去します。|기억과 대화가 영구히 지워집니다.',
  logsLeft:
    "Memory cleared. dsh's own logs that could not be deleted: {0}. They will not be used again.|記憶已清除。dsh 自己的對話紀錄有 {0} 份無法刪除，但不會再使用。|记忆已清除。dsh 自己的对话记录有 {0} 份无法删除，但不会再使用。|記憶を消去しました。dsh 側の会話ログ {0} 件は削除できませんでしたが、今後は使いません。|기억을 지웠습니다. dsh의 대화 기록 {0}개는 삭제할 수 없었지만 다시 사용하지 않습니다.",
  importExport: 'Import a chat export|匯入聊天紀錄|导入聊天记录|トーク履歴を取り込む|채팅 기록 가져오기',
  importHint:
    "The model reads the group's exported .txt, and keeps a summary and facts about its members.|模型會閱讀群組匯出的 .txt，並記下摘要與成員的重點。|模型会阅读群导出的 .txt，并记下摘要与成员的要点。|書き出した .txt をモデルが読み、要約とメンバーの情報を記憶します。|내보낸 .txt를 모델이 읽고 요약과 멤버 정보를 기억합니다.",
  dateOrder: 'Dates in it|其中的日期格式|其中的日期格式|日付の形式|날짜 형식',
  detect: 'Detect|自動判斷|自动判断|自動判定|자동 감지',
  dayFirst: 'Day, then month|日在前|日在前|日が先|일이 먼저',
  monthFirst: 'Month, then day|月在前|月在前|月が先|월이 먼저',
  exportFile: 'File|檔案|文件|ファイル|파일',
  importing:
    'Reading: step {0} of {1}|讀取中：第 {0} 步，共 {1} 步|读取中：第 {0} 步，共 {1} 步|読み込み中: {0} / {1}|읽는 중: {0} / {1}',
  imported: 'Facts saved: {0}.|已記下 {0} 筆。|已记下 {0} 条。|{0} 件を記憶しました。|{0}개를 기억했습니다.',

  messages: 'Messages|訊息|消息|メッセージ|메시지',
  messagesHint:
    'What became of each, and why. The words are not shown.|每則訊息的去向與原因，不顯示內容。|每条消息的去向与原因，不显示内容。|各メッセージの結果と理由です。本文は表示しません。|각 메시지의 결과와 이유입니다. 내용은 표시하지 않습니다.',
  noMessages: 'No messages were found.|沒有找到訊息。|没有找到消息。|メッセージはありません。|메시지가 없습니다.',
  heldReplies: 'Held replies|暫存的回覆|暂存的回复|保留中の返信|보류된 답장',
  discardHeld:
    'They will never be sent.|這些訊息將不會送出。|这些消息将不会发出。|送信されなくなります。|다시는 보내지 않습니다.',
  resend: 'Send the reply again|重新傳送回覆|重新发送回复|返信を再送|답장 다시 보내기',
  log: 'Log|日誌|日志|ログ|로그',
  logHint: 'Newest first|最新的在前|最新的在前|新しい順|최신순',

  personas: 'Personas|人設|人设|ペルソナ|페르소나',
  newPersona: 'New persona|新增人設|新建人设|新しいペルソナ|새 페르소나',
  personaText: 'Who it is, and how it talks|它是誰、怎麼說話|它是谁、怎么说话|人物像と話し方|누구이며 어떻게 말하는지',
  makeDefault: 'Make it the default|設為預設|设为默认|デフォルトにする|기본값으로 지정',
  duplicate: 'Duplicate|建立副本|创建副本|複製|복제',
  restore: 'Restore|還原|恢复|初期状態に戻す|복원',
  restoreAsk:
    'Your changes to it are lost.|你對它的修改會消失。|你对它的修改会丢失。|加えた変更は失われます。|수정한 내용이 사라집니다.',
  restoreDeleted: 'Bring back the built-in ones|還原內建人設|恢复内置人设|組み込みのものを戻す|기본 제공 항목 복원',
  tryMessage: 'A message to try it with|用來測試的訊息|用来测试的消息|試すメッセージ|시험할 메시지',
  hello: 'How was your day?|今天過得怎麼樣？|今天过得怎么样？|今日はどうだった？|오늘 하루 어땠어?',
  testReply: 'Get a test reply|取得測試回覆|获取测试回复|テスト返信|시험 답장 받기',
  dafeiyuMode:
    "dsh-persona-dafeiyu may add its own persona to owners' chats.|dsh-persona-dafeiyu 可能會把它的人設加進擁有者的聊天。|dsh-persona-dafeiyu 可能会把它的人设加进主人的聊天。|dsh-persona-dafeiyu がオーナーのチャットに独自のペルソナを加えることがあります。|dsh-persona-dafeiyu가 소유자의 채팅에 자체 페르소나를 더할 수 있습니다.",
  useSessionMode: 'Switch it to session mode|切換為工作階段模式|切换为会话模式|セッションモードにする|세션 모드로 전환',
  library: 'What it draws on|記憶與素材|记忆与素材|記憶と素材|기억과 소재',
  memories: 'Memories|記憶|记忆|記憶|기억',
  noMemories:
    'Nothing is remembered yet.|還沒有任何記憶。|还没有任何记忆。|まだ何も記憶していません。|아직 기억한 것이 없습니다.',
  until: 'until {0}|有效至 {0}|有效至 {0}|{0} まで|{0}까지',
  reviewNow: 'Review now|立即整理|立即整理|今すぐ見直す|지금 정리',
  reviewed:
    'Reviewed: {0}. Dropped: {1}. Skipped: {2}.|已整理 {0}，移除 {1}，略過 {2}。|已整理 {0}，移除 {1}，跳过 {2}。|見直し {0}、削除 {1}、スキップ {2}。|정리 {0}, 삭제 {1}, 건너뜀 {2}.',
  prune: 'Drop expired ones|清除過期的|清除过期的|期限切れを削除|만료된 항목 삭제',
  pruned: 'Dropped: {0}.|已移除 {0} 筆。|已移除 {0} 条。|{0} 件を削除しました。|{0}개를 삭제했습니다.',
  jokes: 'Jokes|梗|梗|ネタ|농담',
  joke: 'A new joke|新的梗|新的梗|新しいネタ|새 농담',
  jokeUsage: 'When it fits (optional)|適用時機（選填）|适用场合（选填）|使いどころ（任意）|어울리는 상황(선택)',
  fetchFrom: 'Fetch: {0}|抓取：{0}|抓取：{0}|取得: {0}|가져오기: {0}',
  added: 'Added: {0}.|已新增 {0} 筆。|已添加 {0} 条。|{0} 件を追加しました。|{0}개를 추가했습니다.',
  memes: 'Memes|梗圖|表情包|ミーム画像|밈',
  noMemes:
    'Install dsh-meme, or name a folder of pictures in Settings.|請安裝 dsh-meme，或在「設定」中指定圖片資料夾。|请安装 dsh-meme，或在“设置”中指定图片文件夹。|dsh-meme を入れるか、「設定」で画像フォルダーを指定してください。|dsh-meme을 설치하거나 설정에서 그림 폴더를 지정하세요.',
  others: 'Show others|換一批|换一批|別のものを表示|다른 것 보기',
  inAll: '{0} in all|共 {0} 張|共 {0} 张|全 {0} 件|총 {0}개',
  tieba: 'Tieba|貼吧|贴吧|Tieba|Tieba',
  lastBrowsed: 'Last browsed|上次瀏覽|上次浏览|最終閲覧|마지막 탐색',
  lastChecked: 'Last checked|上次檢查|上次检查|最終確認|마지막 확인',
  lastSynced: 'Last synced|上次同步|上次同步|最終同期|마지막 동기화',
  tiebaDiff:
    'What version {0} would change in {1}:|第 {0} 版會對 {1} 做的變更：|第 {0} 版会对 {1} 做的更改：|バージョン {0} が {1} に加える変更:|버전 {0}이(가) {1}에서 바꿀 내용:',
  syncNow: 'Sync now|立即同步|立即同步|今すぐ同期|지금 동기화',
  addBars: 'Add meme forums|加入梗圖吧|加入梗吧|ミーム板を追加|밈 게시판 추가',

  remindersAndTasks: 'Reminders and tasks|提醒與任務|提醒与任务|リマインダーとタスク|알림과 작업',
  noSchedules:
    'Nothing is scheduled. Ask the bot to remind you of something.|目前沒有排程。可以請機器人提醒你一件事。|暂无日程。可以让机器人提醒你一件事。|予定はありません。ボットにリマインドを頼んでみましょう。|예정된 일이 없습니다. 봇에게 알림을 부탁해 보세요.',
  failures: 'Failures: {0}|失敗 {0} 次|失败 {0} 次|失敗 {0} 回|실패 {0}회',
  proactive: 'Proactive messages|主動訊息|主动消息|自発メッセージ|먼저 말 걸기',
  speakFirst:
    'Let the agent speak first|讓代理主動開口|让智能体主动开口|エージェントから話しかける|에이전트가 먼저 말하게 하기',
  speakFirstHint:
    'Its limits and quiet hours are in Settings.|次數上限與勿擾時段在「設定」中。|次数上限与免打扰时段在“设置”中。|回数の上限と静かな時間帯は「設定」にあります。|횟수 한도와 방해 금지 시간은 설정에 있습니다.',
  sent: 'Sent|已傳送|已发送|送信|보냄',
  skipped: 'Skipped|已略過|已跳过|見送り|건너뜀',
  failed: 'Failed|失敗|失败|失敗|실패',
  tries:
    '{0} today, {1} this month|今天 {0} 次，本月 {1} 次|今天 {0} 次，本月 {1} 次|今日 {0} 回、今月 {1} 回|오늘 {0}회, 이번 달 {1}회',
  isPaused: 'Paused|已暫停|已暂停|一時停止中|일시 중지됨',
  pause: 'Pause|暫停|暂停|一時停止|일시 중지',
  resume: 'Resume|恢復|恢复|再開|재개',
  resumeCommand:
    'This command will run unattended: {0}|這個指令將在無人看管下執行：{0}|这条命令将在无人值守时运行：{0}|このコマンドは無人で実行されます: {0}|이 명령은 사람 없이 실행됩니다: {0}',
  paused:
    'Paused until they write|暫停，直到對方發言|暂停，直到对方发言|相手が発言するまで休止|상대가 말할 때까지 중단',
  notBefore: 'Not before {0}|最快 {0}|最快 {0}|最短で {0}|빠르면 {0}',
  sendTest: 'Send one now|立即傳送一則|立即发送一条|今すぐ送る|지금 보내기',
  onItsWay:
    'It is on its way. Activity shows what becomes of it.|已送出處理，結果請看「動態」。|已提交处理，结果请看“动态”。|処理中です。結果は「履歴」で確認できます。|처리 중입니다. 결과는 활동에서 볼 수 있습니다.',

  general: 'General|一般|常规|一般|일반',
  media: 'Vision and voice|視覺與語音|视觉与语音|画像と音声|시각과 음성',
  stored: 'Stored files|已儲存的檔案|已存储的文件|保存済みファイル|저장된 파일',
  mcp: 'MCP|MCP|MCP|MCP|MCP',
  advanced: 'Advanced|進階|高级|詳細|고급',
  unsaved: 'Unsaved changes: {0}|{0} 項變更尚未儲存|{0} 项更改尚未保存|未保存の変更 {0} 件|저장하지 않은 변경 {0}건',
  notSaved:
    'Nothing was saved. See {0}.|尚未儲存，請檢查 {0}。|尚未保存，请检查 {0}。|保存されていません。{0} を確認してください。|저장되지 않았습니다. {0}을(를) 확인하세요.',
  edited: 'Edited|已修改|已修改|変更あり|수정됨',
  notSet: 'Not set|未設定|未设置|未設定|설정 안 함',
  secretSet: 'Set, and hidden|已設定（不顯示）|已设置（不显示）|設定済み（非表示）|설정됨(숨김)',
  willBeRemoved: 'Will be removed|將被移除|将被移除|削除されます|제거됩니다',
  onePerLine: 'One on each line|每行一個|每行一个|1 行に 1 つ|한 줄에 하나씩',
  nameOfNew: 'Name to add to {0}|要加入「{0}」的名稱|要加入“{0}”的名称|「{0}」に追加する名前|{0}에 추가할 이름',
  toolCount: 'Tools: {0}|{0} 個工具|{0} 个工具|ツール {0} 個|도구 {0}개',
  connected: 'Connected|已連線|已连接|接続済み|연결됨',
  reconnect: 'Reconnect|重新連線|重新连接|再接続|다시 연결',

  doctorHint:
    'The report holds no secrets, and is safe to paste in public.|報告不含任何密鑰，可以公開貼出。|报告不含任何密钥，可以公开粘贴。|レポートに秘密情報は含まれず、公開しても安全です。|보고서에는 비밀 정보가 없어 공개해도 안전합니다.',
  allWell: 'Everything is in order.|一切正常。|一切正常。|すべて正常です。|모두 정상입니다.',
  copyReport: 'Copy the report|複製報告|复制报告|レポートをコピー|보고서 복사',
  checkAgain: 'Check again|重新檢查|重新检查|再チェック|다시 검사',
  fix: 'Reconnect and fix|重新連線並修復|重新连接并修复|再接続して修復|다시 연결하고 고치기',
} satisfies Record<string, Phrase>
