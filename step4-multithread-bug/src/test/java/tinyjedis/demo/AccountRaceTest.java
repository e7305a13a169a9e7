package tinyjedis.demo;

import static java.util.concurrent.TimeUnit.SECONDS;
import static org.assertj.core.api.Assertions.assertThat;

import java.util.concurrent.CountDownLatch;
import java.util.concurrent.FutureTask;
import org.junit.jupiter.api.Test;

/** An answer to the lesson's "Your turn". It keeps the race beside the fix, so that both can be run. */
class AccountRaceTest {
    static class Account {
        private final Runnable fraudCheck;
        int balance = 100;

        Account(Runnable fraudCheck) {
            this.fraudCheck = fraudCheck;
        }

        void withdraw(int amount) {
            if (balance >= amount) {
                fraudCheck.run();
                balance -= amount;
            }
        }
    }

    /** The fix: one lock covers the check and the withdrawal. */
    static class LockedAccount extends Account {
        LockedAccount(Runnable fraudCheck) {
            super(fraudCheck);
        }

        @Override
        synchronized void withdraw(int amount) {
            super.withdraw(amount);
        }
    }

    private final CountDownLatch aliceIsInTheGap = new CountDownLatch(1);
    private final CountDownLatch aliceMayGoOn = new CountDownLatch(1);

    @Test
    void withNoLockBothGetTheMoney() throws Exception {
        Account account = new Account(this::pauseAlice);

        bothWithdraw80(account);

        assertThat(account.balance).isEqualTo(-60); // your own test expects 20, and so fails until the fix
    }

    @Test
    void withALockOnlyOneDoes() throws Exception {
        Account account = new LockedAccount(this::pauseAlice);

        bothWithdraw80(account);

        assertThat(account.balance).isEqualTo(20);
    }

    private void bothWithdraw80(Account account) throws Exception {
        FutureTask<?> alice = new FutureTask<>(() -> account.withdraw(80), null); // null is the task's result
        new Thread(alice, "Alice").start();
        await(aliceIsInTheGap);

        FutureTask<?> bob = new FutureTask<>(() -> account.withdraw(80), null);
        Thread bobsThread = new Thread(bob, "Bob");
        bobsThread.start();
        awaitEndedOrWaiting(bobsThread); // with the fix he cannot end, because Alice holds the lock
        aliceMayGoOn.countDown();

        alice.get(10, SECONDS); // waits for the task, and throws if the task threw
        bob.get(10, SECONDS);
    }

    private void pauseAlice() {
        if (Thread.currentThread().getName().equals("Alice")) {
            aliceIsInTheGap.countDown();
            await(aliceMayGoOn);
        }
    }

    /** A thread that waits for a lock cannot open a latch, so we watch its state. */
    private static void awaitEndedOrWaiting(Thread thread) {
        long start = System.nanoTime();
        while (thread.getState() == Thread.State.RUNNABLE) {
            assertThat(System.nanoTime() - start).as("nanoseconds waited").isLessThan(SECONDS.toNanos(10));
            Thread.onSpinWait(); // tells the processor that this loop only waits
        }
    }

    private static void await(CountDownLatch latch) {
        try {
            assertThat(latch.await(10, SECONDS)).as("the latch opened in time").isTrue();
        } catch (InterruptedException e) {
            throw new AssertionError(e);
        }
    }
}
