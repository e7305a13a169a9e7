package tinyjedis.incidents.stages;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.DisplayName;
import org.junit.jupiter.api.Test;
import tinyjedis.incidents.Accounts;
import tinyjedis.lab.server.Redis;
import tinyjedis.lab.server.ThrowawayRedis;
import tinyjedis.lab.stages.Gate;
import tinyjedis.lab.stages.Stage;
import tinyjedis.lab.threads.Background;

class AccountsTest {
    /** A welcome mail that notes whether its user was in Redis when it was sent. */
    private final class Mail implements Runnable {
        private final String user;
        private final List<Boolean> savedAtEachSending = new ArrayList<>();

        Mail(String user) {
            this.user = user;
        }

        @Override
        public void run() {
            synchronized (redis) {
                savedAtEachSending.add(redis.admin().sismember("users", user));
            }
        }

        void assertSentOnceAfterSaving() {
            assertThat(savedAtEachSending)
                    .as("SISMEMBER users %s, at each mail", user)
                    .isEqualTo(List.of(true));
        }

        void assertNotSent() {
            assertThat(savedAtEachSending.size())
                    .as("mails sent by a signUp that threw")
                    .isZero();
        }
    }

    private final Redis redis = ThrowawayRedis.forTest();
    private final WatchedPool pool = new WatchedPool(redis, 8);
    private final Accounts accounts = Services.make(Accounts.class, pool.get());
    private final AtomicInteger users = new AtomicInteger();

    @BeforeEach
    void openTwoAccounts() {
        redis.admin().mset("balance:alice", "900", "balance:bob", "15");
    }

    @AfterEach
    void closeThePool() {
        pool.close();
    }

    @Test
    @Stage(6)
    @DisplayName("balance returns what Redis has now, and signUp saves the user and then sends one mail")
    void readsBalancesAndSignsUp() {
        assertThat(accounts.balance("alice")).isEqualTo("900");
        redis.admin().set("balance:alice", "800");
        assertThat(accounts.balance("alice")).isEqualTo("800");
        assertThat(accounts.balance("nobody")).isNull();

        signUp(new Mail("carol")).assertSentOnceAfterSaving();
    }

    @Test
    @Stage(6)
    @DisplayName("with a pool of 8, each of 20 threads gets a balance, one after another")
    void anyNumberOfThreadsIsServed() {
        for (int thread = 0; thread < 20; thread++) {
            assertThat(Background.start(() -> accounts.balance("bob")).result()).isEqualTo("15");
        }
    }

    @Test
    @Stage(6)
    @DisplayName("Bob asks while Alice waits for her reply, and each gets their own balance")
    void overlappingCallsGetTheirOwnBalances() {
        Overlaps.tryEach(
                pool,
                () -> assertThat(accounts.balance("alice"))
                        .as("Alice's balance")
                        .isEqualTo("900"),
                () -> assertThat(accounts.balance("bob")).as("Bob's balance").isEqualTo("15"));
    }

    @Test
    @Stage(6)
    @DisplayName("the pool's settings are not changed, and each borrowed Jedis is closed once and not used after that")
    void keepsToItsLoans() {
        accounts.balance("alice");
        accounts.signUp("carol", () -> {});
        accounts.balance("bob");

        pool.assertNoMisuse();
    }

    @Test
    @Stage(6)
    @DisplayName("sign-ups that overlap each save their own user and send their own mail")
    void overlappingSignUpsEachSendTheirMail() {
        Runnable signUpAndAsk = () -> {
            signUp(new Mail("user" + users.incrementAndGet())).assertSentOnceAfterSaving();
            assertThat(accounts.balance("bob")).as("Bob's balance").isEqualTo("15");
        };

        Overlaps.tryEach(pool, signUpAndAsk, signUpAndAsk);
    }

    @Test
    @Stage(6)
    @DisplayName("while a mail is sent, its signUp waits with no connection, and no other call waits")
    void slowMailHoldsUpOnlyItsOwnCall() {
        Gate slowMail = new Gate();
        slowMail.shut();
        Background<Boolean> carol = Background.start("Carol", () -> {
            accounts.signUp("carol", slowMail::pass);
            return true;
        });
        int activeDuringTheMail;
        try {
            slowMail.awaitHeld(1);
            Overlaps.withoutWaiting("balance", () -> accounts.balance("alice"));
            Overlaps.withoutWaiting("a second signUp", () -> signUp(new Mail("dave")));
            activeDuringTheMail = pool.get().getNumActive();
            assertThat(carol.awaitHeldUp()).as("signUp waits for its mail").isTrue();
        } finally {
            slowMail.open();
        }

        carol.result();
        assertThat(activeDuringTheMail)
                .as("active connections, during the mail")
                .isEqualTo(pool.get().getNumActive());
    }

    @Test
    @Stage(6)
    @DisplayName(
            "an error reply or a failed mail is thrown, no mail is sent after an error, and later calls work again")
    void laterCallsWorkAfterFailures() {
        redis.admin().rpush("balance:dave", "1");
        redis.admin().set("users", "not a set");
        AtomicInteger mails = new AtomicInteger();
        for (int request = 0; request < 8; request++) {
            assertThatThrownBy(() -> accounts.balance("dave"), "WRONGTYPE");
            assertThatThrownBy(() -> accounts.signUp("dave", mails::incrementAndGet), "WRONGTYPE");
        }
        assertThat(mails.get()).as("mails sent after WRONGTYPE").isZero();

        redis.admin().del("users");
        Mail mail = new Mail("dave");
        Runnable failingMail = () -> {
            mail.run();
            throw new IllegalStateException("the mail server is down");
        };
        assertThatThrownBy(() -> accounts.signUp("dave", failingMail), "the mail server is down");
        mail.assertSentOnceAfterSaving();

        assertThat(accounts.balance("alice")).isEqualTo("900");
        signUp(new Mail("erin")).assertSentOnceAfterSaving();
        pool.assertNoMisuse();
    }

    @Test
    @Stage(6)
    @DisplayName("wherever Redis fails, balance throws or is right, and later calls work again")
    void redisFailsAtEachStepOfBalance() {
        accounts.balance("alice");
        int activeAtRest = pool.get().getNumActive();
        Failure.tryEach(pool, failure -> {
            String expected = "" + redis.admin().incr("balance:alice");

            failure.during(() -> accounts.balance("alice"))
                    .ifPresent(
                            balance -> assertThat(balance).as("Alice's balance").isEqualTo(expected));

            assertThat(accounts.balance("bob")).as("the next call").isEqualTo("15");
            assertThat(pool.get().getNumActive()).as("active connections").isLessThanOrEqualTo(activeAtRest);
        });
    }

    @Test
    @Stage(6)
    @DisplayName("wherever Redis fails, signUp does all its work, or it throws with no mail and can be called again")
    void redisFailsAtEachStepOfSignUp() {
        signUp(new Mail("carol"));
        int activeAtRest = pool.get().getNumActive();
        Failure.tryEach(pool, failure -> {
            Mail mail = new Mail("user" + users.incrementAndGet());

            if (failure.during(() -> signUp(mail)).isEmpty()) {
                mail.assertNotSent();
                signUp(mail);
            }

            mail.assertSentOnceAfterSaving();
            assertThat(pool.get().getNumActive()).as("active connections").isLessThanOrEqualTo(activeAtRest);
        });
    }

    private Mail signUp(Mail mail) {
        accounts.signUp(mail.user, mail);
        return mail;
    }
}
