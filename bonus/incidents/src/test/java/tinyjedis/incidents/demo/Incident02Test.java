package tinyjedis.incidents.demo;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import org.junit.jupiter.api.Test;
import redis.clients.jedis.JedisPool;
import tinyjedis.incidents.Quotes;
import tinyjedis.lab.server.Redis;
import tinyjedis.lab.server.ThrowawayRedis;
import tinyjedis.lab.stages.Gate;

class Incident02Test {
    private final Redis redis = Scenes.reset(ThrowawayRedis.forTest());

    @Test
    void slowWorkEmptiesThePoolUntilItEnds() {
        Incident02.Seen seen = Incident02.play(redis, Quotes.Broken::new);

        assertThat(seen.cachedItem().failure()).hasMessage("Could not get a resource from the pool");
        assertThat(seen.threads().threadsIn("WebService.fetchPrice")).isEqualTo(8);
        assertThat(seen.during().active()).isEqualTo(8);
        assertThat(seen.afterwards().active()).isZero();
        assertThat(seen.later()).isEqualTo(Outcome.returned("3"));
    }

    @Test
    void slowWorkBetweenTwoLoansHoldsNoConnection() {
        Incident02.Seen seen = Incident02.play(redis, Quotes.Fixed::new);

        assertThat(seen.threads().threadsIn("WebService.fetchPrice")).isEqualTo(8);
        assertThat(seen.during().active()).isZero();
        assertThat(seen.cachedItem()).isEqualTo(Outcome.returned("3"));
        assertThat(redis.admin().get("price:plum")).isEqualTo("5");
    }

    @Test
    @SuppressWarnings("deprecation") // JedisPool
    void thePoolNoLongerLimitsTheCallsToTheSupplier() {
        Gate slowDay = Traffic.once().shutGate();
        try (JedisPool pool = Scenes.pool(redis::connect)) {
            Quotes quotes = new Quotes.Fixed(pool, new WebService(slowDay)::fetchPrice);
            List<Request> requests = Request.start(20, () -> quotes.price("plum"));

            slowDay.awaitHeld(20);

            slowDay.open();
            assertThat(requests).map(Request::await).containsOnly(Outcome.returned("5"));
        }
    }
}
