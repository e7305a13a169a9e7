package tinyjedis.playground;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class SetupTest {
    @ParameterizedTest
    @ValueSource(
            strings = {
                "share=pool&threads=3&moves=1231",
                "Share=POOL&threads=+3+&moves=1+2,3-1&",
                "share=pool&threads=%EF%BC%93&moves=1%EF%BC%8C2%E3%80%813%E3%80%801"
            })
    void anAddressMayBeTypedLoosely(String query) {
        assertThat(Setup.parse(query)).isEqualTo(new Setup(Share.POOL, 2, 3, Setup.Task.GET, "1231", 0));
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            share=poll             | share must be one of client, lock, article, pool, my4, my5, not "poll"
            threads=5              | threads must be from 2 to 4
            size=0                 | size must be from 1 to 4
            size=99999999999999    | size must be from 1 to 4
            moves=13               | thread numbers from 1 to 2
            moves=W1R1             | such as 1221
            thread=3               | no setting "thread"
            size=1&size=2          | size is given twice
            share=lock&task=incr   | only GET and SET
            """)
    void aBadAddressIsRefusedWithItsFault(String query, String fault) {
        assertThatThrownBy(() -> Setup.parse(query)).isInstanceOf(Trouble.class).hasMessageContaining(fault);
    }

    @Test
    void anOversizedAddressIsRefused() {
        assertThatThrownBy(() -> Setup.parse("moves=" + "1".repeat(41))).hasMessageContaining("at most 40");
        assertThatThrownBy(() -> Setup.parse("moves=" + "1".repeat(100_000))).hasMessageContaining("longer than 400");
    }
}
