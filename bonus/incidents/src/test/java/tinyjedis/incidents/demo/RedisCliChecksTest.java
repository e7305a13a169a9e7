package tinyjedis.incidents.demo;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.Pattern;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.api.parallel.Execution;
import org.junit.jupiter.api.parallel.ExecutionMode;
import tinyjedis.lab.server.Endpoint;
import tinyjedis.lab.server.ThrowawayRedis;
import tinyjedis.lab.threads.ChildJvm;

/** Runs each redis-cli command in docs/redis-errors.md. */
@Execution(ExecutionMode.CONCURRENT)
class RedisCliChecksTest {
    @AutoClose
    private final ThrowawayRedis redis = ThrowawayRedis.start();

    @BeforeAll
    static void findRedisCli() {
        ProcessBuilder help = new ProcessBuilder("redis-cli", "--help").redirectErrorStream(true);
        assumeTrue(
                Outcome.of(() -> ChildJvm.outputOf(help)).toString().contains("--tls"),
                "no redis-cli with TLS is installed");
    }

    @Test
    void eachWorksAndChangesNothing() throws IOException {
        assertThatEachWorksAndChangesNothing(redisCli(redis));
    }

    @Test
    void eachWorksWithAPasswordAndTls(@TempDir Path folder) throws IOException {
        TlsPort tls = TlsPort.open(redis, folder);
        redis.admin().configSet("requirepass", "secret");
        redis.admin().auth("secret");

        ProcessBuilder cli = redisCli(tls);
        cli.environment().put("REDISCLI_AUTH", "secret");
        cli.command().addAll(List.of("--tls", "--cacert", tls.certificate().toString()));
        assertThatEachWorksAndChangesNothing(cli);
    }

    private void assertThatEachWorksAndChangesNothing(ProcessBuilder cli) throws IOException {
        List<String> checks = checksOnThePage();
        assertThat(checks).contains("ping", "client list").noneMatch(check -> check.matches("(.* )?(-a|--pass) .*"));
        redis.admin().set("fruit", "kiwi");
        String writes = redis.info("rdb_changes_since_last_save");

        List<String> login = List.copyOf(cli.command());
        for (String check : checks) {
            cli.command(login.toArray(String[]::new));
            cli.command().addAll(List.of(check.split(" ")));
            assertThat(ChildJvm.outputOf(cli))
                    .as(check)
                    .isNotEmpty()
                    .doesNotContainPattern("(?m)^(ERR|NOAUTH|WRONG|Error|Unrecognized|Could not)");
        }

        assertThat(redis.info("rdb_changes_since_last_save")).isEqualTo(writes);
    }

    private static List<String> checksOnThePage() throws IOException {
        return Pattern.compile("`redis-cli ([^`>]+)")
                .matcher(Files.readString(Path.of("../../docs/redis-errors.md")))
                .results()
                .map(check -> check.group(1).strip().replace("KEY", "fruit"))
                .distinct()
                .toList();
    }

    private static ProcessBuilder redisCli(Endpoint server) {
        ProcessBuilder cli = new ProcessBuilder("redis-cli", "-h", server.host(), "-p", String.valueOf(server.port()));
        cli.environment().remove("REDISCLI_AUTH");
        return cli.redirectErrorStream(true);
    }
}
