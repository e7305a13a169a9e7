package tinyjedis.incidents.demo;

import io.lettuce.core.RedisChannelHandler;
import io.lettuce.core.RedisConnectionStateListener;
import java.io.IOException;
import java.net.InetSocketAddress;
import java.net.Socket;
import java.util.concurrent.CompletableFuture;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import org.springframework.data.redis.connection.lettuce.LettuceConnectionFactory;
import redis.clients.jedis.RedisClient;
import tinyjedis.incidents.Profiles;
import tinyjedis.lab.narration.Narrator;
import tinyjedis.lab.server.Redis;
import tinyjedis.lab.server.ThrowawayRedis;
import tinyjedis.lab.threads.Wait;

final class Incident04 {
    record Seen(Outcome jedis, PoolCounts jedisPool, Outcome newSpring, Outcome runningSpring, Outcome plainSocket) {}

    private Incident04() {}

    /** It starts a server of its own, to stop it. */
    static Seen play(Function<UnaryOperator<String>, Profiles> service) throws IOException {
        Profiles profiles = service.apply(user -> "Alice");
        try (ThrowawayRedis redis = ThrowawayRedis.start();
                SpringApp running = new SpringApp(redis, "spring.data.redis.timeout=2s")) {
            profiles.name(running.template(), "user:1");
            stop(redis, running);

            try (RedisClient jedis = RedisClient.create(Scenes.address(redis));
                    SpringApp started = new SpringApp(redis, "")) {
                return new Seen(
                        Outcome.of(() -> profiles.name(jedis, "user:1")),
                        PoolCounts.of(jedis.getPool()),
                        Outcome.of(() -> profiles.name(started.template(), "user:1")),
                        Outcome.of(() -> profiles.name(running.template(), "user:1")),
                        Outcome.of(() -> tryToConnect(redis)));
            }
        }
    }

    /** Returns when the app's Lettuce has noticed. */
    private static void stop(ThrowawayRedis redis, SpringApp app) {
        CompletableFuture<Boolean> noticed = new CompletableFuture<>();
        ((LettuceConnectionFactory) app.factory())
                .getRequiredNativeClient()
                .addListener(new RedisConnectionStateListener() {
                    @Override
                    public void onRedisDisconnected(RedisChannelHandler<?, ?> connection) {
                        noticed.complete(true);
                    }
                });
        redis.close();
        Wait.until("Lettuce to lose its connection", noticed::isDone);
    }

    private static String tryToConnect(Redis redis) throws IOException {
        try (Socket socket = new Socket()) {
            socket.connect(new InetSocketAddress(redis.host(), redis.port()), (int) Wait.DEADLINE.toMillis());
            return "connected";
        }
    }

    static void show(Redis unused) throws IOException {
        Seen seen = play(Profiles.Broken::new);
        Report.code(Profiles.Broken.class);
        Narrator.say("Three services are asked for a user's name.");
        Report.outcome("Jedis", seen.jedis());
        Report.outcome("Spring, just started", seen.newSpring());
        Report.outcome("Spring, already running", seen.runningSpring());
        Narrator.say("We look at Jedis's pool, and try Redis's port ourselves.");
        Report.fact("The pool", seen.jedisPool());
        Report.outcome("A plain socket", seen.plainSocket());
    }
}
