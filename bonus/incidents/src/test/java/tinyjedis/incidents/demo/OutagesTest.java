package tinyjedis.incidents.demo;

import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.Collections;
import java.util.List;
import java.util.UUID;
import org.apache.commons.lang3.exception.ExceptionUtils;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.parallel.Execution;
import org.junit.jupiter.api.parallel.ExecutionMode;
import org.junit.jupiter.params.ParameterizedClass;
import org.junit.jupiter.params.provider.MethodSource;
import redis.clients.jedis.Jedis;
import tinyjedis.incidents.Accounts;
import tinyjedis.incidents.Carts;
import tinyjedis.incidents.Jobs;
import tinyjedis.incidents.Likes;
import tinyjedis.incidents.News;
import tinyjedis.incidents.Parcels;
import tinyjedis.incidents.Quotes;
import tinyjedis.incidents.Stock;
import tinyjedis.incidents.Visitors;
import tinyjedis.incidents.Workers;
import tinyjedis.lab.threads.Wait;

/**
 * Runs the incidents' fixes while Redis is in trouble. Most of the time is spent waiting for timeouts.
 *
 * <p>Incident 4's fix is about outages, so {@link Incident04Test} runs it. Incident 5's is a setting, which {@link
 * SettingCostsTest} runs.
 */
@ParameterizedClass
@MethodSource("fixes")
@Execution(ExecutionMode.CONCURRENT)
class OutagesTest {
    interface Call {
        Object on(Service service) throws Exception;
    }

    record Fix(String name, boolean writes, Object answer, Call call) {
        @Override
        public String toString() {
            return name;
        }
    }

    @AutoClose
    private final UnreliableRedis redis = new UnreliableRedis();

    private final Fix fix;

    OutagesTest(Fix fix) {
        this.fix = fix;
    }

    static List<Fix> fixes() {
        Likes likes = new Likes.Fixed(failure -> {});
        Parcels parcels = new Parcels.Fixed(number -> "Hangzhou", task -> new Thread(task).start());
        return List.of(
                reads("1", 12, service -> new Stock.Fixed(service.pool()).count("kiwi")),
                writes(
                        "2",
                        "5",
                        service -> new Quotes.Fixed(service.pool(), item -> "5").price("item " + UUID.randomUUID())),
                reads("3", 3, service -> new Carts.Fixed(service.pool()).total("cart")),
                writes("6", "900", OutagesTest::signUpAndReadBalance),
                writes("7, Jedis", 1L, service -> likes.like(service.jedis(), "post", "alice")),
                writes("7, Lettuce", 1L, service -> likes.like(service.shared().sync(), "post", "alice")),
                reads("8", "Kiwis are back", service -> new News.Fixed().headline(service.jedis(), null)),
                writes("9", "job", service -> new Workers.Fixed().nextJob(service.spring())),
                writes(
                        "10, the pop",
                        "job",
                        service ->
                                new Jobs.Fixed().next(service.lettuce(), null).getValue()),
                writes(
                        "10, the transaction",
                        2,
                        service ->
                                new Jobs.Fixed().finish(service.spring(), "job").size()),
                reads("11", 1, service -> new Visitors.Fixed().online(service.spring())),
                reads(
                        "12",
                        "in Hangzhou",
                        service -> parcels.locate(service.shared().async(), "A7")
                                .toCompletableFuture()
                                .get()));
    }

    private static Fix reads(String incident, Object answer, Call call) {
        return new Fix("incident " + incident, false, answer, call);
    }

    private static Fix writes(String incident, Object answer, Call call) {
        return new Fix("incident " + incident, true, answer, call);
    }

    private static String signUpAndReadBalance(Service service) {
        Accounts accounts = new Accounts.Fixed(service.pool());
        accounts.signUp("alice", () -> {});
        return accounts.balance("alice");
    }

    @BeforeEach
    void fillRedis() {
        Jedis admin = redis.server().admin();
        admin.mset("stock:kiwi", "12", "price:kiwi", "3", "balance:alice", "900");
        admin.mset("headline", "Kiwis are back", "alice:online", "1", "parcel:A7", "SF20458");
        admin.rpush("cart", "kiwi");
        admin.rpush("jobs", Collections.nCopies(20, "job").toArray(String[]::new));
    }

    @Test
    void itTimesOutWhileRedisIsFrozenAndThenWorksAgain() throws Exception {
        try (Service service = new Service(redis)) {
            awaitTheAnswer(service);

            redis.freeze();
            assertThatThrownBy(() -> fix.call.on(service)).hasStackTraceContaining("timed out");

            redis.unfreeze();
            awaitTheAnswer(service);
        }
    }

    @Test
    void theSameHoldsIfTheServiceStartsWhileRedisIsFrozen() throws Exception {
        redis.freeze();
        try (Service service = new Service(redis)) {
            assertThatThrownBy(() -> fix.call.on(service)).hasStackTraceContaining("timed out");

            redis.unfreeze();
            awaitTheAnswer(service);
        }
    }

    @Test
    void afterAFailedSaveItFailsOnlyIfItWrites() throws Exception {
        redis.failASave();
        try (Service service = new Service(redis)) {
            if (fix.writes) {
                Wait.until("Redis to refuse the write", () -> call(service), OutagesTest::isRefused);
                redis.allowWrites();
            }

            awaitTheAnswer(service);
        }
    }

    /** Inside a transaction, the reply that Spring reports is that of EXEC. */
    private static boolean isRefused(Outcome outcome) {
        return ExceptionUtils.getRootCauseMessage(outcome.failure()).matches(".*(MISCONF|EXECABORT).*");
    }

    /** It may take several calls, because on a busy machine even a healthy Redis can miss the timeout. */
    private void awaitTheAnswer(Service service) {
        Wait.until("the right answer", () -> call(service), Outcome.returned(fix.answer)::equals);
    }

    private Outcome call(Service service) {
        return Outcome.of(() -> fix.call.on(service));
    }
}
