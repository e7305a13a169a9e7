package tinyjedis.lab.server;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import tinyjedis.lab.LabException;

class RedisAddressTest {
    @ParameterizedTest
    @CsvSource({
        "example.test, example.test:6379",
        "example.test:7000, example.test:7000",
        "' REDIS://example.test:7000/ ', example.test:7000",
        "example.test：7000, example.test:7000",
        "example.test 7000, example.test:7000",
        "redis://[::1]:7000/0, [::1]:7000"
    })
    void anAddressIsTakenAsPeopleTypeIt(String typed, String meant) {
        assertThat(RedisAddress.parse(typed)).hasToString(meant);
    }

    @ParameterizedTest
    @CsvSource({
        "6379, is not host or host:port",
        "host:port, is not host or host:port",
        "rediss://host, is not host or host:port",
        "redis://host/3, is not host or host:port",
        "host:0, from 1 to 65535",
        "host:99999999999, from 1 to 65535",
        "redis://:secret@host, holds a password"
    })
    void aBadAddressNamesItsFault(String typed, String fault) {
        assertThatThrownBy(() -> RedisAddress.parse(typed))
                .isInstanceOf(LabException.class)
                .hasMessageContaining(fault)
                .hasMessageNotContaining("secret");
    }
}
