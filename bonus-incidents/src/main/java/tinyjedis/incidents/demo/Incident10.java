package tinyjedis.incidents.demo;

import java.io.IOException;
import java.util.List;
import tinyjedis.incidents.Jobs;
import tinyjedis.lab.narration.Narrator;
import tinyjedis.lab.server.Redis;
import tinyjedis.lab.threads.Wait;

final class Incident10 {
    record Stall(Outcome whileNoJob, ClientList server, Outcome afterAJob) {}

    record Transaction(Outcome outcome, List<Monitor.Command> commands) {}

    private Incident10() {}

    static Stall playStall(Redis redis, Jobs jobs) {
        redis.admin().set("motd", "welcome");
        try (var client = Scenes.lettuce(redis);
                var shared = client.connect()) {
            Request worker = Request.start(() -> jobs.next(client, shared.sync()));
            Wait.until(
                    "the worker to ask for a job",
                    () -> worker.ended() || redis.info("blocked_clients").equals("1"));
            long unreadBefore = unreadByBlockedClients(redis);

            Request page = Request.start(() -> shared.sync().get("motd"));
            Wait.until(
                    "the GET to end, or to be left unread",
                    () -> page.ended() || unreadByBlockedClients(redis) > unreadBefore);
            Outcome whileNoJob = page.outcomeSoFar();
            ClientList server = ClientList.of(redis);

            redis.admin().rpush("jobs", "job1");
            worker.await();
            return new Stall(whileNoJob, server, page.await());
        }
    }

    private static long unreadByBlockedClients(Redis redis) {
        return ClientList.of(redis).clients().stream()
                .filter(client -> client.getOrDefault("flags", "").contains("b"))
                .mapToLong(client -> Long.parseLong(client.getOrDefault("qbuf", "0")))
                .sum();
    }

    static Transaction playTransaction(Redis redis, Jobs jobs) throws IOException {
        redis.admin().sadd("running", "job1");
        try (SpringApp app = new SpringApp(redis, "");
                Monitor monitor = new Monitor(redis)) {
            return new Transaction(Outcome.of(() -> jobs.finish(app.template(), "job1")), monitor.commands());
        }
    }

    static void show(Redis redis) throws IOException {
        Report.code(Jobs.Broken.class);
        Stall stall = playStall(redis, new Jobs.Broken());
        Narrator.say("A worker asks for a job, and there is none. Another thread sends a GET.");
        Report.outcome("The GET", stall.whileNoJob());
        Report.fact("CLIENT LIST", stall.server().groupedBy("flags", "cmd", "qbuf"));
        Report.outcome("The GET, after a job has come", stall.afterAJob());

        Transaction transaction = playTransaction(redis, new Jobs.Broken());
        Narrator.say("The worker finishes the job, in a transaction on a RedisTemplate.");
        Report.outcome("The transaction", transaction.outcome());
        Report.monitor(transaction.commands());
    }
}
