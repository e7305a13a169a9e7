/** Everything that the page says. An entry is a whole sentence or label, and {name} is a placeholder. */
export const WORDS = {
  // The page around the game
  "page.title": { en: "Be the scheduler · Build Your Own Jedis", zh: "线程由你调度 · 手写 Jedis" },
  "page.heading": { en: "Be the scheduler", zh: "线程由你调度" },
  "page.tagline": { en: "real threads, real sockets, a real Redis", zh: "线程、socket、Redis 都是真的" },
  "page.otherLanguage": { en: "中文", zh: "English" },
  "page.goal": { en: "Goal", zh: "目标" },
  "page.game": { en: "Threads and connections", zh: "线程与连接" },
  "page.source": { en: "Source", zh: "源码" },
  "page.compiling": { en: "Compiling the client…", zh: "正在编译客户端…" },
  "stopped.title": { en: "This page cannot reach the playground.", zh: "连不上演练场了。" },
  "stopped.advice": {
    en: "If it has stopped, start it again with {command}. If you forward its port, check that connection. Your moves are kept.",
    zh: "如果它已经退出，请用 {command} 重新启动；如果用了端口转发，请检查转发是否断开。你的操作不会丢失。",
  },
  "stopped.port": {
    en: "If the terminal then shows another port, enter it here:",
    zh: "如果终端显示的端口变了，请填在这里：",
  },
  "stopped.continue": { en: "Continue there", zh: "换到这个端口" },
  "address.title": { en: "This address cannot be played", zh: "网址里的参数有误" },
  "address.challenge": {
    en: "challenge must be from 1 to {last}, and its only other setting is moves.",
    zh: "challenge 的取值范围是 1 到 {last}，而且只能和 moves 一起用。",
  },

  // The row of challenges, and the goal
  levels: { en: "Challenges", zh: "挑战" },
  "levels.free": { en: "Free play", zh: "自由模式" },
  "levels.solved": { en: "{number}. {title} (solved)", zh: "{number}. {title}（已通过）" },
  "levels.clear": { en: "Clear progress", zh: "清除进度" },
  "levels.confirm": { en: "Mark every challenge as not solved?", zh: "要把所有挑战都恢复为未通过吗？" },
  "goal.solved": { en: "✓ Solved", zh: "✓ 已通过" },
  "goal.byLink": { en: "Goal reached. To get the ✓, play it yourself", zh: "目标已达成，自己操作一遍才能拿到 ✓" },
  "goal.missed": { en: "Goal not reached", zh: "未达成目标" },
  "goal.next": { en: "Next", zh: "下一关" },
  "goal.again": { en: "Try again", zh: "再试一次" },
  "goal.showHint": { en: "Hint", zh: "提示" },
  "goal.hint": { en: "Hint: {hint}", zh: "提示：{hint}" },
  lesson: { en: "Read “{heading}” in {file}", zh: "详见 {file} 的“{heading}”一节" },
  "lesson.4": { en: "step4-multithread-bug/README.md", zh: "step4-multithread-bug/README.zh-CN.md" },
  "lesson.5": { en: "step5-blocking-pool/README.md", zh: "step5-blocking-pool/README.zh-CN.md" },
  "heading.noThreads": { en: "Experiment 1: no threads", zh: "实验 1：不用多线程" },
  "heading.twoThreads": { en: "Experiment 2: two threads", zh: "实验 2：两个线程" },
  "heading.everySchedule": { en: "Experiment 3: every schedule", zh: "实验 3：穷举所有执行顺序" },
  "heading.lock": { en: "A first fix: a lock", zh: "第一种解法：加锁" },
  "heading.simplePool": { en: "The simple pool", zh: "简易连接池" },
  "heading.finishedPool": { en: "The finished pool", zh: "完整版连接池" },
  "heading.noPoolFixes": { en: "What no pool fixes", zh: "连接池解决不了的问题" },

  // The challenges
  "turns.title": { en: "Take turns", zh: "轮流来" },
  "turns.goal": {
    en: "Click a thread, and it makes one move: it writes a request, or it reads a reply. Let Alice and Bob each get their own fruit.",
    zh: "点一下线程，它就执行一步：写一个请求，或者读一个响应。请让 Alice 和 Bob 各自拿到自己的水果：Alice 的是 kiwi，Bob 的是 plum。",
  },
  "turns.hint": { en: "Click Alice twice, then Bob twice.", zh: "先点两下 Alice，再点两下 Bob。" },
  "turns.moral": {
    en: "A command is two moves, a write and a read. Another thread can move between them.",
    zh: "一条命令分两步：先写，后读。别的线程可以插在这两步中间。",
  },
  "steal.title": { en: "Steal a reply", zh: "抢走别人的响应" },
  "steal.goal": {
    en: "Now make it go wrong. Make Bob get Alice’s kiwi.",
    zh: "现在故意让它出错：让 Bob 拿到 Alice 的 kiwi。",
  },
  "steal.hint": {
    en: "Let Alice write, and leave her reply in the connection.",
    zh: "让 Alice 写完先别读，把响应留在连接里。",
  },
  "steal.moral": {
    en: "A reply does not say which thread asked (only this page adds the colours). The next thread to read gets the oldest reply.",
    zh: "响应里并没有标明它属于哪个线程（颜色是本页面加的）。谁先来读，谁就拿走最早的那个响应。",
  },
  "luck.title": { en: "Be right by luck", zh: "碰巧没出错" },
  "luck.goal": {
    en: "Have three replies waiting at the same time, and still let each thread get its own fruit.",
    zh: "让连接里同时积压三个响应，最后每个线程仍然拿到自己的水果。",
  },
  "luck.hint": {
    en: "Let all three write. Then let them read in the same order.",
    zh: "三个线程都先写，再按同样的顺序读。",
  },
  "luck.moral": {
    en: "The broken code gives right answers when the reads are in the same order as the writes. So a test can pass by luck.",
    zh: "只要读的顺序和写的顺序一致，线程不安全的代码也能得到正确结果。所以测试通过，可能只是运气好。",
  },
  "allWrong.title": { en: "Make every reply wrong", zh: "让响应全部错位" },
  "allWrong.goal": {
    en: "Play to the end, and make each of the three threads get another thread’s fruit.",
    zh: "让三个线程都执行完，而且拿到的都是别人的水果。",
  },
  "allWrong.hint": {
    en: "Let Alice, Bob and Carol write, in that order. Then let Bob read first, and Alice last.",
    zh: "让 Alice、Bob、Carol 依次写，然后 Bob 最先读，Alice 最后读。",
  },
  "allWrong.moral": {
    en: "Every thread has a wrong value, and no exception was thrown. That is why this bug is hard to find.",
    zh: "每个线程拿到的值都是错的，却没有任何异常。这种 bug 难排查，原因就在这里。",
  },
  "lock.title": { en: "Try to break the lock", zh: "加了锁还能抢吗" },
  "lock.goal": {
    en: "The client has a lock now. While one thread’s reply is waiting, click the other, and try to steal it. Then play to the end.",
    zh: "客户端现在加了锁。趁一个线程还没读响应，点另一个线程，看能不能抢走。然后让它们都执行完。",
  },
  "lock.hint": {
    en: "Click Alice, then Bob. See on which line Bob stops, and which move lets him continue.",
    zh: "先点 Alice，再点 Bob。看看 Bob 停在哪一行，又是哪一步让他得以继续。",
  },
  "lock.moral": {
    en: "The second thread had to wait, because the first held the lock from its write to its read. The cost: only one command runs at a time.",
    zh: "写和读都在同一把锁里，后来的线程只能等。代价是同一时刻只能执行一条命令。",
  },
  "pool.title": { en: "Try to break the pool", zh: "连接池会错位吗" },
  "pool.goal": {
    en: "Each thread borrows from a pool now. Play the moves that swapped the replies: both write, and the second writer reads first.",
    zh: "现在每个线程都从连接池借连接。重现刚才导致响应错位的顺序：两个线程都先写，后写的先读。",
  },
  "pool.hint": { en: "Click Alice, Bob, Bob, Alice.", zh: "依次点 Alice、Bob、Bob、Alice。" },
  "pool.moral": {
    en: "The same moves now give the right replies, because each thread has its own connection. With two connections, neither thread waits.",
    zh: "同样的顺序，这次结果是对的，因为每个线程独占一个连接。而且有两个连接，谁都不用等。",
  },
  "empty.title": { en: "Empty the pool", zh: "耗尽连接池" },
  "empty.goal": {
    en: "There are three threads and two connections. Make one thread wait for a connection. Then play to the end.",
    zh: "三个线程，只有两个连接。先让一个线程因为借不到连接而等待，再让它们都执行完。",
  },
  "empty.hint": {
    en: "Click each thread once. A thread returns its connection after it has read its reply.",
    zh: "每个线程各点一下。线程读完响应就会归还连接。",
  },
  "empty.moral": {
    en: "When every connection is in use, the next thread waits. It continues when another thread returns a connection.",
    zh: "连接全部借出后，再来的线程就会阻塞，直到有线程归还连接。",
  },
  "search.title": { en: "Search every schedule", zh: "穷举所有执行顺序" },
  "search.goal": {
    en: "Can any order of moves give a thread the wrong reply on this pool? Press “Play every schedule” to find out.",
    zh: "用了这个连接池，还有哪种顺序会让线程拿错响应吗？点“穷举执行顺序”验证一下。",
  },
  "search.hint": {
    en: "Press M, and wait until the map is complete. Do the same in challenge 4, and compare.",
    zh: "按 M，等结果图画完。再到第 4 关按 M，对比一下。",
  },
  "search.moral": {
    en: "In every schedule that can happen here, each thread reads its own reply. That is all that a pool promises.",
    zh: "在所有可能发生的执行顺序下，每个线程读到的都是自己的响应。连接池能保证的也只有这一点。",
  },
  "lose.title": { en: "Lose an update", zh: "丢失更新" },
  "lose.goal": {
    en: "Each thread adds 1 to a counter, with a GET and then a SET. Make the counter end at 1, not 2.",
    zh: "两个线程各给计数器加 1，做法是先 GET 再 SET。请让计数器最后等于 1，而不是 2。",
  },
  "lose.hint": {
    en: "Let both threads read 0 before either of them sends its SET.",
    zh: "让两个线程都先读到 0，再发 SET。",
  },
  "lose.moral": {
    en: "Each thread read its own replies, and an update was still lost. A pool does not stop another thread from moving between a GET and its SET.",
    zh: "每个线程读到的都是自己的响应，更新却还是丢了。连接池拦不住别的线程插在 GET 和 SET 之间。",
  },
  "incr.title": { en: "Make it one command", zh: "合成一条命令" },
  "incr.goal": {
    en: "Now each thread sends INCR. Try to lose an update again: let both write before either reads. Then play to the end.",
    zh: "现在改用 INCR，再试试能不能丢失更新：两个线程都先写、后读，直到执行完。",
  },
  "incr.hint": {
    en: "Click Alice, Bob, Alice, Bob. Watch the counter in Redis.",
    zh: "依次点 Alice、Bob、Alice、Bob，留意 Redis 里的计数器。",
  },
  "incr.moral": {
    en: "INCR reads and writes the counter in one command. Redis runs one command at a time, so no update is lost.",
    zh: "INCR 在一条命令里完成读和写，而 Redis 逐条执行命令，所以更新不会丢失。",
  },
  "missed.notRight": { en: "Not every thread ended with a right result.", zh: "有线程没有得到正确的结果。" },
  "missed.noTheft": { en: "Bob did not get Alice’s kiwi.", zh: "Bob 没有拿到 Alice 的 kiwi。" },
  "missed.readTooEarly": { en: "A thread read before all had written.", zh: "还没等所有线程写完，就有线程去读了。" },
  "missed.ownFruit": {
    en: "At least one thread did not get another thread’s fruit.",
    zh: "至少有一个线程没有拿到别人的水果。",
  },
  "missed.noWait": { en: "No thread had to wait.", zh: "没有任何线程发生等待。" },
  "missed.sameOrder": { en: "The second writer did not read first.", zh: "后写的线程没有先读。" },
  "missed.noMap": {
    en: "The goal is a complete map that shows no mistake.",
    zh: "需要把结果图画完，而且图中没有错误。",
  },
  "missed.noLoss": { en: "The counter did not end at 1.", zh: "计数器最后不是 1。" },

  // Free play
  "choice.share": { en: "The threads share", zh: "连接方式" },
  "choice.size": { en: "Pool size", zh: "连接池大小" },
  "choice.threads": { en: "Threads", zh: "线程数" },
  "choice.task": { en: "Each thread runs", zh: "每个线程执行" },
  "choice.statics": {
    en: "Each click plays all moves again on new objects. A static field in your code keeps its value from click to click.",
    zh: "每次点击都会新建对象、从头重放，但你代码里的 static 字段不会重置，会把值带到下一次点击。",
  },
  "share.client": { en: "One client", zh: "共用客户端" },
  "share.lock": { en: "Locked client", zh: "加锁的客户端" },
  "share.article": { en: "Simple pool", zh: "简易连接池" },
  "share.pool": { en: "Finished pool", zh: "完整版连接池" },
  "share.my4": { en: "Your lock", zh: "你的锁" },
  "share.my5": { en: "Your pool", zh: "你的连接池" },
  "share.sized": { en: "{pool} of {size}", zh: "{pool}（大小为 {size}）" },
  "task.get": { en: "GET", zh: "GET" },
  "task.getset": { en: "GET then SET", zh: "先 GET 再 SET" },
  "task.incr": { en: "INCR", zh: "INCR" },

  // The diagram
  "thread.write": { en: "Write →", zh: "写 →" },
  "thread.read": { en: "← Read", zh: "← 读" },
  "thread.waits": { en: "Waits", zh: "等待中" },
  "thread.hangs": { en: "Hangs", zh: "卡住了" },
  "thread.threw": { en: "✗ Threw", zh: "✗ 抛异常" },
  "thread.wrong": { en: "✗ Wrong", zh: "✗ 错误" },
  "thread.right": { en: "✓ Right", zh: "✓ 正确" },
  "thread.done": { en: "Done", zh: "已结束" },
  "thread.whose": { en: "{name}’s", zh: "{name} 的" },
  "counter.short": { en: "✗ not {expected}", zh: "✗ 应为 {expected}" },
  "counter.right": { en: "✓ right", zh: "✓ 正确" },
  "guard.waiting": { en: "Waiting", zh: "等待中" },
  "guard.usedBy": { en: "Used by", zh: "使用中" },
  "guard.nobody": { en: "nobody", zh: "无" },
  "guard.none": {
    en: "No lock and no pool: any thread may use the connection at any time.",
    zh: "没有锁，也没有连接池：任何线程随时都能使用这个连接。",
  },
  connection: { en: "Connection {number}", zh: "连接 {number}" },
  "connection.usedBy": { en: "in use by {names}", zh: "{names} 正在使用" },
  "connection.usedByMany": { en: "in use by {count} threads", zh: "有 {count} 个线程正在使用" },
  "connection.open": { en: "open", zh: "已建立" },
  "connection.closed": { en: "closed", zh: "已关闭" },
  "connection.empty": { en: "no reply waiting", zh: "没有待读的响应" },
  "connection.unopened": { en: "not opened yet", zh: "尚未建立" },

  // The story of the last move
  "story.start": {
    en: "Who moves first? Click a thread, or press its number.",
    zh: "谁先执行？点一个线程，或者按它的数字键。",
  },
  "story.writes": {
    en: "{name} writes {request} to connection {number}.",
    zh: "{name} 把 {request} 写入连接 {number}。",
  },
  "story.replyWaits": { en: "The reply waits there.", zh: "响应已到达，等待读取。" },
  "story.reads": {
    en: "{name} reads the reply in connection {number}: “{reply}”.",
    zh: "{name} 从连接 {number} 读到响应“{reply}”。",
  },
  "story.readsOldest": {
    en: "{name} reads the oldest reply in connection {number}: “{reply}”.",
    zh: "{name} 从连接 {number} 读到最早的响应“{reply}”。",
  },
  "story.answers": { en: "It answers {name}’s request.", zh: "这个响应本该是 {name} 的。" },
  "story.throws": { en: "{name}’s call throws an exception.", zh: "{name} 的调用抛出了异常。" },
  "story.returns": {
    en: "{name}’s call returns, and has sent nothing to Redis.",
    zh: "{name} 的调用返回了，但没有向 Redis 发送任何内容。",
  },
  "story.waits": { en: "{name} has to wait.", zh: "{name} 只能等待。" },
  "story.usedBy": { en: "The connection is in use by {names}.", zh: "{names} 正占用着连接。" },
  "story.inUse": {
    en: "Connections in use: {count} of {size}.",
    zh: "连接池大小为 {size}，有 {count} 个连接正在使用。",
  },
  "story.moveAnother": { en: "Move another thread.", zh: "请换一个线程执行。" },
  "story.released": { en: "{names} can continue now.", zh: "{names} 可以继续执行了。" },
  "story.unplayable": {
    en: "Move {number} of {count} cannot be played on this code.",
    zh: "共 {count} 步操作，当前的代码执行不了第 {number} 步。",
  },
  "ending.hangs": { en: "✗ The code hangs: {names} did not continue.", zh: "✗ 代码卡住了：{names} 一直没有继续执行。" },
  "ending.wrong": { en: "✗ {wrong} of {count} threads went wrong.", zh: "✗ {count} 个线程中有 {wrong} 个出错。" },
  "ending.right": { en: "✓ Every thread has its own value.", zh: "✓ 每个线程都拿到了自己的值。" },
  "ending.counted": {
    en: "✓ {count} threads added 1, and the counter is {counter}.",
    zh: "✓ {count} 个线程各加 1，计数器是 {counter}。",
  },
  "ending.lost": {
    en: "✗ Lost update: {count} threads added 1, and the counter is {counter}.",
    zh: "✗ 丢失更新：{count} 个线程各加 1，计数器却是 {counter}。",
  },
  "ending.missed": { en: "Goal not reached.", zh: "未达成目标。" },

  // The source
  "source.stack": { en: "Stack of", zh: "调用栈" },
  "source.noThread": {
    en: "No thread is running. Each had this task.",
    zh: "线程都已结束。它们执行的是下面这个任务。",
  },
  "source.write": { en: "{name} is here, about to write", zh: "{name} 停在这里，即将写请求" },
  "source.read": { en: "{name} has written, and has not read yet", zh: "{name} 已写完请求，还没读响应" },
  "source.waits": { en: "{name} waits here", zh: "{name} 在这里等待" },
  "source.hangs": { en: "{name} hangs here", zh: "{name} 卡在这里" },
  "source.threw": { en: "{name}’s exception came from here", zh: "{name} 的异常从这里抛出" },

  // The moves and the controls
  moves: { en: "Moves", zh: "操作记录" },
  "moves.none": { en: "none yet", zh: "暂无" },
  "moves.goBack": { en: "Go back to move {number}, by {name}", zh: "回到第 {number} 步（{name}）" },
  "moves.write": { en: "W{thread}", zh: "W{thread}" },
  "moves.read": { en: "R{thread}", zh: "R{thread}" },
  "moves.wait": { en: "wait {thread}", zh: "{thread} 等待" },
  "moves.hang": { en: "hang {thread}", zh: "{thread} 卡住" },
  "moves.end": { en: "end {thread}", zh: "{thread} 结束" },
  "control.undo": { en: "Undo", zh: "撤销" },
  "control.redo": { en: "Redo", zh: "重做" },
  "control.restart": { en: "Restart", zh: "重来" },
  "control.bytes": { en: "Raw bytes", zh: "原始字节" },
  "control.map": { en: "Play every schedule", zh: "穷举执行顺序" },
  "control.copy": { en: "Copy", zh: "复制" },
  "control.copyLink": { en: "Copy link", zh: "复制链接" },
  "control.copied": { en: "Copied ✓", zh: "已复制 ✓" },
  "control.notCopied": { en: "The browser refused to copy", zh: "浏览器不允许复制" },

  // The map
  map: { en: "Every schedule", zh: "结果图：所有执行顺序" },
  "map.setup": { en: "{share} · {threads} threads · {task}", zh: "{share} · {threads} 个线程 · {task}" },
  "map.close": { en: "Close", zh: "关闭" },
  "map.first": { en: "{name} first", zh: "{name} 先执行" },
  "map.help": {
    en: "Each tile is one schedule. To replay one, click it, or use the arrows and Enter.",
    zh: "每个方格是一种执行顺序。点击方格即可重放，也可以用方向键选中后按 Enter。",
  },
  "map.progress": { en: "{count} of {total} played", zh: "已执行 {count} / {total}" },
  "map.total": { en: "all {total} schedules", zh: "共 {total} 种" },
  "map.right": { en: "right", zh: "正确" },
  "map.wrong": { en: "wrong", zh: "错误" },
  "map.impossible": { en: "impossible", zh: "不可能发生" },
  "map.unknown": { en: "unknown", zh: "无法确定" },
  "map.hangs": {
    en: "The code hangs in the schedule that was played last, so the map stops there. Click the last red tile to see the line.",
    zh: "代码在刚才这种执行顺序下卡住了，穷举到此为止。点击最后一个红色方格，可以看到卡在哪里。",
  },
  "map.paused": {
    en: "The result of the schedules marked “?” ({count}) depends on timing.",
    zh: "标着“?”的 {count} 种执行顺序，结果取决于时机，无法确定。",
  },
  "map.nothingFound": {
    en: "These {count} schedules show no mistake, but that does not prove that the code is right.",
    zh: "这 {count} 种执行顺序没有暴露问题，但这不能证明代码正确。",
  },
  "map.endsAtWait": {
    en: "With four threads, a schedule ends at its first wait. To see what happens after a wait, choose three threads.",
    zh: "四个线程时，一遇到等待就不再往下执行。想检查等待之后的情况，请选三个线程。",
  },
  "map.limit": {
    en: "The map can miss mistakes that depend on chance or on a timeout. It can also miss a check that is made with no lock, and “if” in place of “while” around wait().",
    zh: "这几类错误，结果图可能查不出来：取决于随机因素或超时的错误、不加锁就“先检查后执行”的竞态，以及 wait() 外面用了 if 而不是 while。",
  },
  "map.checker": { en: "The checker tests more: {command}", zh: "检查器测得更全面：{command}" },
  "tile.right": { en: "Right.", zh: "正确。" },
  "tile.wrong": { en: "Wrong.", zh: "错误。" },
  "tile.hung": { en: "The code hangs.", zh: "代码卡住了。" },
  "tile.impossible": {
    en: "Impossible: a thread has to wait at the move that is crossed out.",
    zh: "不可能发生：执行到划掉的那一步，线程必须等待。",
  },
  "tile.wrongAfterWait": { en: "Wrong, after a thread has had to wait.", zh: "有线程发生等待，之后结果出错。" },
  "tile.hungAfterWait": { en: "The code hangs, after a thread has had to wait.", zh: "有线程发生等待，之后代码卡住。" },
};
