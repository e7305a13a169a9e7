package tinyjedis.lab.threads;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.concurrent.Semaphore;
import org.junit.jupiter.api.Test;

class BackgroundTest {
    @Test
    void aShortSleepIsNoHoldUp() {
        Background<String> sleeper = Background.start(() -> {
            Thread.sleep(50);
            return "awake";
        });

        assertThat(sleeper.awaitHeldUp()).isFalse();
    }

    @Test
    void aWaitForAnotherThreadIsOne() {
        Semaphore permit = new Semaphore(0);
        Background<String> waiter = Background.start(() -> {
            permit.acquire();
            return "through";
        });

        assertThat(waiter.awaitHeldUp()).isTrue();
        permit.release();
        assertThat(waiter.result()).isEqualTo("through");
    }
}
