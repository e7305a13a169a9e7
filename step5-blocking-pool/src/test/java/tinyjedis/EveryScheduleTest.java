package tinyjedis;

import static org.assertj.core.api.Assertions.assertThat;

import java.net.Socket;
import java.util.function.Supplier;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import redis.clients.jedis.ConnectionFactory;
import redis.clients.jedis.DefaultJedisClientConfig;
import redis.clients.jedis.JedisClientConfig;
import redis.clients.jedis.RedisClient;
import redis.clients.jedis.providers.PooledConnectionProvider;
import tinyjedis.lab.race.ConductedSocket;
import tinyjedis.lab.race.Outcome;
import tinyjedis.lab.race.Race;
import tinyjedis.lab.race.Schedule;
import tinyjedis.lab.race.Subject;
import tinyjedis.lab.race.Tally;
import tinyjedis.lab.server.Redis;
import tinyjedis.lab.server.ThrowawayRedis;

class EveryScheduleTest {
    private final Redis redis = ThrowawayRedis.forTest();
    private final Race race = new Race(redis, PoolFixture.shared(4));

    @ParameterizedTest(name = "RedisClientPool, {0} threads: 0 of {1} schedules go wrong", quoteTextArguments = false)
    @CsvSource({"2, 6", "3, 90", "4, 2520"})
    @Tag("proof")
    void noScheduleGoesWrong(int threads, int all) {
        Tally tally = race.everySchedule(threads);

        assertThat(tally.wrong()).isEmpty();
        assertThat(tally.right()).hasSize(all);
    }

    @ParameterizedTest(name = "{0} threads: {1} are possible")
    @CsvSource({"2, 6, 0", "3, 54, 36", "4, 648, 1872"})
    void aPoolOfTwoMakesTheOtherThreadsWait(int threads, int possible, int impossible) {
        Tally tally = new Race(redis, PoolFixture.shared(2)).everySchedule(threads);

        assertThat(tally.wrong()).isEmpty();
        assertThat(tally.right()).hasSize(possible);
        assertThat(tally.impossible()).hasSize(impossible);
    }

    @Test
    void noSymptomOfStep4Appears() {
        for (int i = 0; i < 20; i++) {
            assertThat(race.play(Schedule.SWAP)).matches(Outcome::isRight);
            assertThat(race.mergedReplies()).matches(Outcome::isRight);
            assertThat(race.tornRequest()).matches(Outcome::isRight);
            assertThat(redis.admin().mget("alice", "bob")).containsExactly("kiwi", "plum");
        }
    }

    @Test
    void theRealJedisIsRightWithItsOwnPool() {
        assertThat(new Race(redis, EveryScheduleTest::pooledJedis).play(Schedule.SWAP))
                .matches(Outcome::isRight);
    }

    /** RedisClient is Jedis's pooled client: it borrows a connection for each command. */
    private static Subject pooledJedis(Supplier<Socket> sockets) {
        JedisClientConfig config =
                DefaultJedisClientConfig.builder().serverDefaultProtocol().build();
        ConnectionFactory connections = new ConnectionFactory(ConductedSocket.forJedis(sockets), config);
        RedisClient jedis = RedisClient.builder()
                .clientConfig(config)
                .connectionProvider(new PooledConnectionProvider(connections))
                .build();
        return new Subject(jedis::get, jedis::set, jedis::close);
    }
}
