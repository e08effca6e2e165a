import type { AccountHealth } from '../../core/accounts.ts'
import type { TraceState } from '../../core/inbox/trace.ts'
import type { Reach, Standing } from '../../core/store/tables.ts'
import type { Phrase } from '../language.ts'

export const platforms = {
  wechat: 'WeChat|微信|微信|WeChat|WeChat',
  line: 'LINE|LINE|LINE|LINE|LINE',
  telegram: 'Telegram|Telegram|Telegram|Telegram|Telegram',
  slack: 'Slack|Slack|Slack|Slack|Slack',
  discord: 'Discord|Discord|Discord|Discord|Discord',
  terminal: 'Terminal|終端機|终端|ターミナル|터미널',
} satisfies Record<string, Phrase>

/** What it takes to connect each. */
export const platformNeeds = {
  wechat: 'Scan a QR code|掃描 QR 碼|扫描二维码|QR コードをスキャン|QR 코드 스캔',
  line: 'Channel ID and secret|Channel ID 與 secret|Channel ID 和 secret|チャネル ID とシークレット|채널 ID와 시크릿',
  telegram: 'A token from BotFather|BotFather 給的權杖|BotFather 给的令牌|BotFather のトークン|BotFather의 토큰',
  slack: 'An app and two tokens|一個應用程式與兩個權杖|一个应用和两个令牌|アプリと 2 つのトークン|앱과 토큰 두 개',
  discord: 'A bot token|機器人權杖|机器人令牌|ボットのトークン|봇 토큰',
} satisfies Record<string, Phrase>

export const health: Record<AccountHealth['state'], Phrase> = {
  connecting: 'Connecting|連線中|连接中|接続中|연결 중',
  receiving: 'Receiving|接收中|接收中|受信中|수신 중',
  unaddressed: 'No public address|沒有公開網址|没有公网地址|公開アドレスなし|공개 주소 없음',
  reconnecting: 'Reconnecting|重新連線中|重新连接中|再接続中|재연결 중',
  failed: 'Needs attention|需要處理|需要处理|対応が必要|조치 필요',
  off: 'Stopped|已停止|已停止|停止中|중지됨',
}

export const standings: Record<Standing, Phrase> = {
  owner: 'Owner|擁有者|主人|オーナー|소유자',
  member: 'Member|成員|成员|メンバー|멤버',
  none: 'Not admitted|未加入|未加入|未登録|미등록',
  pending: 'Waiting|待審|待审|承認待ち|승인 대기',
  denied: 'Denied|已拒絕|已拒绝|却下|거절됨',
  blocked: 'Blocked|已封鎖|已屏蔽|ブロック中|차단됨',
}

export const reaches: Record<Reach, Phrase> = {
  chat: 'Its own chat only|僅限自己的聊天|仅限自己的聊天|そのチャットのみ|자기 채팅만',
  sandbox: 'A sealed shell too|另有隔離的 shell|另有隔离的 shell|隔離されたシェルも|격리된 셸 포함',
  host: 'This whole computer|整台電腦|整台电脑|このコンピューター全体|이 컴퓨터 전체',
}

export const traceStates: Record<TraceState | 'received', Phrase> = {
  received: 'Received|已收到|已收到|受信|수신됨',
  refused: 'Refused|已拒收|已拒收|拒否|거부됨',
  ignored: 'Ignored|已略過|已忽略|対象外|무시됨',
  queued: 'Queued|排隊中|排队中|順番待ち|대기 중',
  running: 'Running|處理中|处理中|処理中|처리 중',
  answered: 'Handled|已處理|已处理|処理済み|처리됨',
  stopped: 'Stopped|已停止|已停止|停止|중지됨',
  failed: 'Failed|失敗|失败|失敗|실패',
  sending: 'Sending|傳送中|发送中|送信中|전송 중',
  held: 'Held|暫存中|暂存中|保留中|보류 중',
  delivered: 'Delivered|已送達|已送达|配信済み|전달됨',
  uncertain: 'Uncertain|不確定|不确定|不明|불확실',
}

const cap: Phrase =
  "Today's allowance of tokens is spent|今日的 token 額度已用完|今日的 token 额度已用完|本日のトークン上限に達しました|오늘의 토큰 한도를 다 썼습니다"
const doubt: Phrase =
  'The platform did not confirm it|平台未確認送達|平台未确认送达|プラットフォームの確認がありません|플랫폼이 확인해 주지 않았습니다'
const nothing: Phrase =
  'The model answered with nothing|模型沒有回覆內容|模型没有回复内容|モデルの返答が空でした|모델의 답이 비어 있었습니다'

/** Why a message got no reply. A reason that is not here, such as a command's name, is shown as it is. */
export const reasons = {
  stranger:
    'The sender has not been let in|對方尚未獲准加入|对方尚未获准加入|送信者はまだ承認されていません|보낸 사람이 아직 승인되지 않았습니다',
  blocked:
    'The sender or the session is blocked|對方或工作階段已被封鎖|对方或会话已被屏蔽|送信者またはセッションがブロックされています|보낸 사람이나 세션이 차단되었습니다',
  revoked: 'Their access was taken away|權限已被收回|权限已被收回|権限が取り消されました|권한이 회수되었습니다',
  'not-addressed':
    'Nobody mentioned the bot|沒有人提及機器人|没有人提到机器人|ボットへのメンションがありません|봇을 멘션하지 않았습니다',
  quiet:
    'The bot was told to be quiet|機器人被要求保持安靜|机器人被要求保持安静|静かにするよう指示されています|조용히 하라는 요청을 받았습니다',
  'bot-loop':
    'It came from another bot|來自其他機器人|来自其他机器人|別のボットからのメッセージです|다른 봇이 보낸 메시지입니다',
  'too-fast':
    'Too many messages in a minute|一分鐘內訊息過多|一分钟内消息过多|1 分間のメッセージが多すぎます|1분 동안 메시지가 너무 많습니다',
  'too-long':
    'The message or the conversation is too long|訊息或對話太長|消息或对话太长|メッセージまたは会話が長すぎます|메시지나 대화가 너무 깁니다',
  'owners-only':
    'That command is for owners|該指令僅限擁有者|该命令仅限主人|オーナー専用のコマンドです|소유자 전용 명령입니다',
  'direct-only':
    'That command is for direct chats|該指令僅限私訊|该命令仅限私聊|個別チャット専用のコマンドです|개인 채팅 전용 명령입니다',
  'queue-full':
    'Too many messages were waiting|等候的訊息過多|等待的消息过多|待機中のメッセージが多すぎます|대기 중인 메시지가 너무 많습니다',
  'caps.memberTokens': cap,
  'caps.groupTokens': cap,
  'caps.totalTokens': cap,
  'caps.unattendedTokens': cap,
  unsent: 'The sender took it back|對方已收回|对方已撤回|送信が取り消されました|보낸 사람이 취소했습니다',
  elsewhere: 'It was stopped from dsh|已從 dsh 停止|已从 dsh 停止|dsh 側で停止されました|dsh에서 중지했습니다',
  stopped:
    'It was stopped from the chat|已從聊天中停止|已从聊天中停止|チャットから停止されました|채팅에서 중지했습니다',
  'cut-off':
    'dsh stopped while it was running|執行途中 dsh 停止了|运行途中 dsh 停止了|処理中に dsh が停止しました|처리 중에 dsh가 멈췄습니다',
  truncated:
    'The answer reached its length limit|回覆達到長度上限|回复达到长度上限|返答が長さの上限に達しました|답이 길이 한도에 닿았습니다',
  empty: nothing,
  'only-markup': nothing,
  'no-key':
    'dsh has no valid key for the model|dsh 沒有有效的模型金鑰|dsh 没有有效的模型密钥|dsh に有効なモデルのキーがありません|dsh에 유효한 모델 키가 없습니다',
  'no-balance':
    "The model's account has no balance|模型帳戶餘額不足|模型账户余额不足|モデルのアカウントに残高がありません|모델 계정에 잔액이 없습니다",
  busy: 'The model is busy|模型忙碌中|模型繁忙|モデルが混み合っています|모델이 혼잡합니다',
  outage:
    'The model or the platform is down|模型或平台故障|模型或平台故障|モデルかプラットフォームに障害があります|모델이나 플랫폼에 장애가 있습니다',
  timeout: 'The model fell silent|模型逾時未回應|模型超时未响应|モデルの応答が途絶えました|모델이 응답하지 않습니다',
  other:
    'The model failed: see the log|模型出錯，請看日誌|模型出错，请看日志|モデルのエラーです。ログを確認してください|모델 오류입니다. 로그를 보세요',
  'internal-error':
    'A fault of ours: see the log|內部錯誤，請看日誌|内部错误，请看日志|内部エラーです。ログを確認してください|내부 오류입니다. 로그를 보세요',
  budget:
    'No more can be sent until they write again|對方再次發言後才能傳送|对方再次发言后才能发送|相手が次に発言するまで送信できません|상대가 다시 말할 때까지 보낼 수 없습니다',
  quota:
    "This month's push quota is spent|本月推播額度已用完|本月推送额度已用完|今月のプッシュ枠を使い切りました|이번 달 푸시 한도를 다 썼습니다",
  login:
    'The account must log in again|帳號需要重新登入|账号需要重新登录|アカウントの再ログインが必要です|계정에 다시 로그인해야 합니다',
  throttled:
    'The platform asked us to slow down|平台要求放慢速度|平台要求放慢速度|プラットフォームに送信を制限されています|플랫폼이 속도를 제한했습니다',
  rejected:
    'The platform refused the reply|平台拒絕了回覆|平台拒绝了回复|プラットフォームが返信を拒否しました|플랫폼이 답장을 거부했습니다',
  'chat-gone':
    'The bot was blocked or removed there|機器人已被封鎖或移除|机器人已被屏蔽或移除|ボットがブロックまたは削除されました|봇이 차단되었거나 내보내졌습니다',
  expired: 'It was too late to be of use|已過時效|已过时效|送信の期限が過ぎました|보낼 시기가 지났습니다',
  discarded: 'It was discarded here|已在這裡捨棄|已在这里丢弃|ここで破棄されました|여기서 버렸습니다',
  unconfirmed: doubt,
  'response-lost': doubt,
} satisfies Record<string, Phrase>

export const tunnelStates = {
  off: health.off,
  downloading: 'Downloading|下載中|下载中|ダウンロード中|내려받는 중',
  starting: 'Starting|啟動中|启动中|起動中|시작 중',
  ready: 'Ready|已就緒|已就绪|準備完了|준비됨',
  checking: 'Checking|檢查中|检查中|確認中|확인 중',
  working: 'Working|正常|正常|正常|정상',
  failed: health.failed,
} satisfies Record<string, Phrase>

export const scheduleKinds = {
  reminder: 'Reminder|提醒|提醒|リマインダー|알림',
  task: 'Task|任務|任务|タスク|작업',
  page: 'Watching a page|監看網頁|监控网页|ページの監視|페이지 감시',
  command: 'Watching a command|監看指令|监控命令|コマンドの監視|명령 감시',
} satisfies Record<string, Phrase>
