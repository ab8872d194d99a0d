#include "noughts/host/sandbox/public_proxy.hpp"

#include <arpa/inet.h>
#include <gtest/gtest.h>

namespace noughts {
namespace {

// Nothing is sent to it.
bool is_public_text(const char* text) {
  sockaddr_in four{};
  four.sin_family = AF_INET;
  if (inet_pton(AF_INET, text, &four.sin_addr) == 1)
    return is_public_address(reinterpret_cast<const sockaddr&>(four));
  sockaddr_in6 six{};
  six.sin6_family = AF_INET6;
  EXPECT_EQ(inet_pton(AF_INET6, text, &six.sin6_addr), 1) << text;
  return is_public_address(reinterpret_cast<const sockaddr&>(six));
}

TEST(PublicProxy, TellsPublicAddressesAtTheEdgeOfEachRange) {
  for (const char* text :
       {"0.0.0.0",          "10.0.0.0",        "10.255.255.255",  "100.64.0.0", "100.127.255.255",
        "127.0.0.1",        "127.255.255.255", "169.254.0.0",     "172.16.0.0", "172.31.255.255",
        "192.168.0.0",      "224.0.0.0",       "255.255.255.255", "::",         "::1",
        "::ffff:127.0.0.1", "::127.0.0.1",     "fc00::",          "fe80::",     "ff02::1"}) {
    EXPECT_FALSE(is_public_text(text)) << text;
  }
  for (const char* text :
       {"9.255.255.255", "11.0.0.0", "100.63.255.255", "100.128.0.0", "126.255.255.255",
        "128.0.0.0", "169.253.255.255", "172.15.255.255", "172.32.0.0", "192.169.0.0",
        "223.255.255.255", "::ffff:203.0.113.2", "2001:db8::"}) {
    EXPECT_TRUE(is_public_text(text)) << text;
  }
}

}  // namespace
}  // namespace noughts
