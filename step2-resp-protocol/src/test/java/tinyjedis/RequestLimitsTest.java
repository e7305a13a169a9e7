package tinyjedis;

import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static tinyjedis.Protocol.Command.DEL;
import static tinyjedis.Protocol.Command.SET;
import static tinyjedis.Protocol.encode;
import static tinyjedis.lab.Bytes.utf8;

import java.util.Arrays;
import org.junit.jupiter.api.Test;

class RequestLimitsTest {
    @Test
    void aValueOver512MibIsRefused() {
        assertThatThrownBy(() -> encode(SET, utf8("key"), new byte[512 * 1024 * 1024 + 1]))
                .isInstanceOf(IllegalArgumentException.class)
                .hasMessageContaining("512 MiB");
    }

    @Test
    void aRequestOver1GibIsRefusedEvenIfItsSizeOverflowsAnInt() {
        byte[][] keys = new byte[5000][];
        Arrays.fill(keys, new byte[1024 * 1024]);
        assertThatThrownBy(() -> encode(DEL, keys))
                .isInstanceOf(IllegalArgumentException.class)
                .hasMessageContaining("1 GiB");
    }
}
