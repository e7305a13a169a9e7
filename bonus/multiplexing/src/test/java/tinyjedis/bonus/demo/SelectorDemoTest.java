package tinyjedis.bonus.demo;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import org.junit.jupiter.api.Test;
import tinyjedis.lab.threads.ChildJvm;

class SelectorDemoTest {
    @Test
    void oneThreadSendsEveryRequestAndThenGetsEveryReply() throws IOException {
        assertThat(ChildJvm.outputOf(SelectorDemo.class, ""))
                .containsSubsequence("Sent PING", "Got +PONG for PING")
                .containsSubsequence("Sent PING", "Got *-1 for BLPOP nothing 1")
                .containsSubsequence("Sent PING", "Got *-1 for BLPOP nothing 2");
    }
}
