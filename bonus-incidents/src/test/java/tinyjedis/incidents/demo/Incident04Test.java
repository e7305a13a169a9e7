package tinyjedis.incidents.demo;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.net.ConnectException;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.springframework.dao.QueryTimeoutException;
import redis.clients.jedis.exceptions.JedisConnectionException;
import tinyjedis.incidents.Profiles;

class Incident04Test {
    @Test
    void oneStoppedServerGivesThreeDifferentErrors() throws IOException {
        Incident04.Seen seen = Incident04.play(Profiles.Broken::new);

        assertThat(seen.jedis().failure())
                .isInstanceOf(JedisConnectionException.class)
                .hasMessageStartingWith("Failed to connect to");
        assertThat(seen.jedis().failure().getSuppressed())
                .hasOnlyElementsOfType(ConnectException.class)
                .isNotEmpty();
        assertThat(seen.newSpring().failure())
                .hasMessage("Unable to connect to Redis")
                .hasRootCauseInstanceOf(ConnectException.class)
                .cause()
                .hasMessage("Could not get a resource from the pool");
        assertThat(seen.runningSpring().failure()).isInstanceOf(QueryTimeoutException.class);
    }

    @Test
    void theDatabaseAnswersWhileTheCacheIsDown() throws IOException {
        Incident04.Seen seen = Incident04.play(Profiles.Fixed::new);

        assertThat(seen.plainSocket().failure()).isInstanceOf(ConnectException.class);
        assertThat(List.of(seen.jedis(), seen.newSpring(), seen.runningSpring()))
                .containsOnly(Outcome.returned("Alice"));
    }
}
