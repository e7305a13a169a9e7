package tinyjedis.incidents.demo;

import java.lang.management.ManagementFactory;
import java.lang.management.ThreadInfo;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.stream.Stream;
import tinyjedis.lab.threads.Background;
import tinyjedis.lab.threads.Wait;

/** A call to the service on a thread of its own, as a web server would make it. */
final class Request {
    private final Thread thread;
    private volatile Outcome outcome = Outcome.NO_ANSWER;

    private Request(Callable<?> call) {
        thread = new Thread(() -> outcome = Outcome.of(call));
        thread.setDaemon(true);
    }

    static Request start(Callable<?> call) {
        Request request = new Request(call);
        request.thread.start();
        return request;
    }

    static List<Request> start(int count, Callable<?> call) {
        return Stream.generate(() -> start(call)).limit(count).toList();
    }

    /** Waits until each request has ended or waits for a connection, and returns what they have come to. */
    static List<Outcome> settle(List<Request> requests) {
        Wait.until(
                "each request to end or to wait for the pool",
                () -> requests.stream().allMatch(request -> request.ended() || request.waitsForPool()));
        return requests.stream().map(Request::outcomeSoFar).toList();
    }

    Outcome outcomeSoFar() {
        return outcome;
    }

    Outcome await() {
        Background.join(thread);
        return outcome;
    }

    void cancel() {
        thread.interrupt();
        Background.join(thread);
    }

    boolean ended() {
        return outcome.ended();
    }

    boolean waitsForPool() {
        String calls = stack().toString();
        return calls.contains("$ConditionObject.await") && calls.contains("GenericObjectPool.borrowObject");
    }

    /** True if the thread waits for a lock that the other request's thread holds. */
    boolean waitsFor(Request other) {
        ThreadInfo info = ManagementFactory.getThreadMXBean().getThreadInfo(thread.getId());
        return info != null && info.getLockOwnerId() == other.thread.getId();
    }

    List<StackTraceElement> stack() {
        return List.of(thread.getStackTrace());
    }
}
